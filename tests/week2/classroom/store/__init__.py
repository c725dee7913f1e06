"""What a grading folder keeps between runs, in one SQLite file."""
