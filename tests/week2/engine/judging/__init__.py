"""Compares what a program did with what a case asks for, and scores it."""
