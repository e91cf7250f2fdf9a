"""Small forms that float over the window and never block it."""
