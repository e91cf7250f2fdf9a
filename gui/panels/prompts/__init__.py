"""Questions and offers."""
