"""The daily board: one board a day at each level, the same for everyone on the server."""
