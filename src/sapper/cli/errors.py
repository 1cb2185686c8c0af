class BadInputError(Exception):
    """Ends the command with status 2 and this one sentence."""
