"""The staff side of week2: checks, starter code and class grading."""
