"""The club file: one club, whole, in a zip that another site can import. docs/moving.md has its format."""
