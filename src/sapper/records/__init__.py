"""Results, totals and rankings."""
