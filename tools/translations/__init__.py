"""Keeps the catalogues in step with the source."""
