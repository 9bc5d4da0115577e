"""This laptop: the pages on which a host with no terminal runs the machine itself."""
