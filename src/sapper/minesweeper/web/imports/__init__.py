"""Bringing replay files to the server, and saying whose games they are."""
