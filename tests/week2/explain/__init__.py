"""Finds the cause of a failure, and writes verdicts as text, JSON or a check50 pack."""
