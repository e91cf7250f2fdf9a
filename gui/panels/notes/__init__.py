"""The scene's notes."""
