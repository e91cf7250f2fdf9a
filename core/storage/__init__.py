"""The chronicle file."""
