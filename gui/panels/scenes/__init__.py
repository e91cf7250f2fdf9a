"""The list of scenes, and who waits to enter this one."""
