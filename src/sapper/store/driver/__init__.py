"""Beneath `Database`: connections, the one writer, and what their failures mean."""
