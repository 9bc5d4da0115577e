"""Reading a roster from a file or from pasted lines. It needs no database. Callers import from `reading`."""
