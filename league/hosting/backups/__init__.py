"""The whole site in one file, which either database can read. docs/hosting.md gives the format."""
