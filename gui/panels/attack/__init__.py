"""An attack, from pool to marked boxes."""
