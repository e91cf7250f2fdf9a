"""A combatant's sheet."""
