"""The window. It sends commands to the core and draws its views; it does no rule arithmetic."""
