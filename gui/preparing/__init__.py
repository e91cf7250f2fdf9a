"""The actions for getting a game ready. Each loads its popover only when it is run."""
