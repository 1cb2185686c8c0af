"""Programs for those who work on Sapper."""
