"""Seeded games between computer players."""
