"""A game spelled out as JSON, so that anyone can check it. docs/records.md gives the format."""
