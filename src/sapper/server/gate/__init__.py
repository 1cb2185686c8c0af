"""The security checks and the limits that a request passes before it reaches a route."""
