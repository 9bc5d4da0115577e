"""Reading a roster from a file or from pasted lines. No Django: `reading` is the way in."""
