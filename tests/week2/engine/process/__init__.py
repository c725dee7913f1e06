"""Starts, confines, limits and ends a program, on each system."""
