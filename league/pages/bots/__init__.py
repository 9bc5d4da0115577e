"""A bot author's pages."""
