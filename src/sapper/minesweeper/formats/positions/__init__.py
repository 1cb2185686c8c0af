"""One reader for each text form of a position. `formats.position` chooses among them."""
