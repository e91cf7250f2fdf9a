"""Tiles to drag onto the fight."""
