"""Writes verdicts as text, as JSON or as a check50 pack."""
