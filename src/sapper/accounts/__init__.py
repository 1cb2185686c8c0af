"""Guests and accounts: names, passwords and sessions."""
