"""Processes that do slow work for the server."""
