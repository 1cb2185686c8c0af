"""What is read and written, as functions of a connection."""
