"""week2 verify: proves an assignment before students see it."""
