"""Takes a class from its download to its grades."""
