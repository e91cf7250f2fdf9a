"""Rule packs: their format, loading them, putting their numbers into words, and search."""
