"""Running the whole site from one command."""
