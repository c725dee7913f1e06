"""Finds the script to check among a student's files."""
