"""Finding the messages in the source, and keeping the catalogues in step with them."""
