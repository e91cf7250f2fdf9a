"""Ten-sided dice: where faces come from, how each game reads them, and the exact odds."""
