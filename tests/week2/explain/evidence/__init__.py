"""Reads a student's script, and watches it run."""
