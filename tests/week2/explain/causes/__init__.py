"""Names the cause of a failure."""
