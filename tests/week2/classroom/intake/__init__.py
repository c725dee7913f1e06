"""From a download to each student's work."""
