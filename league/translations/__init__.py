"""Finding the messages in the source and the manual, and keeping the catalogues in step with them."""
