"""Verdicts from a check50 pack."""
