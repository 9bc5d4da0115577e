"""A table's pages: its score sheet or series, its pad, and changes to it."""
