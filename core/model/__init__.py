"""Everything that a chronicle saves."""
