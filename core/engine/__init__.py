"""What every game shares: turn order, the clock, modifiers, triggers and questions."""
