"""The routes, templates and static files of Flags."""
