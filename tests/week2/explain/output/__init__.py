"""Shows verdicts to a student: the command in a handout, and the screen that it fills."""
