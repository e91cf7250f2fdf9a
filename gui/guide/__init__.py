"""Help for a newcomer: the manual, and the hints of the samples."""
