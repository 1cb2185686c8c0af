"""Races on the server."""
