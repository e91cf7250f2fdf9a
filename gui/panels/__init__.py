"""One folder for each panel. Panels talk only through the session."""
