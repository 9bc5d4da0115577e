"""Services for a competition as a whole: creating it, its settings and wishes, and finishing or deleting it."""
