"""The tracker for a talk: who is here, what they want and what they hide."""
