"""What a character can do with blood and powers."""
