"""Setting up any competition, and a season's pages."""
