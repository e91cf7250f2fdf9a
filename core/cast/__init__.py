"""Ready-made characters: those that come with the program, and those that the Storyteller keeps."""
