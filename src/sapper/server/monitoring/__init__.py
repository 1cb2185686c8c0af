"""What a host can see of a running server: its health, log and metrics."""
