"""One reader for each form in which other programs write a Lights puzzle."""
