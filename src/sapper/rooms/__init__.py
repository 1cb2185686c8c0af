"""Hosts every game: a room stores its moves, keeps its time and tells its visitors."""
