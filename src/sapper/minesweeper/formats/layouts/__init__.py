"""Layouts that travel as text. Each module has `matches(text)` and `read(text)`."""
