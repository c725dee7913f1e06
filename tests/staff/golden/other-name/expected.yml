# Right whole runs earn 55% of the 60 points for the function: 33 + 40
score: 73
once: [33 of 60 because 11 of 11 whole runs that need compute_score are right]
