"""Running the site: on a laptop from one command, or in production."""
