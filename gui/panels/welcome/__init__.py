"""What shows when no chronicle is open."""
