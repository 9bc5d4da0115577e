"""Reading a roster from a file or from pasted lines. It does not use Django. Callers import from `reading`."""
