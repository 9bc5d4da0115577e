"""The front page, the visitor's own account, and the host's pages."""
