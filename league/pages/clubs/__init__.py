"""A club, who may see and run it, and its players."""
