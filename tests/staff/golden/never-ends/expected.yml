# Each whole run is partly right, and marked 0.7: 60 + 40 * (0.6 * 0.7 + 0.3 * 0.7 ** 6)
score: 78.2
once: [18.2 of 40 because 11 of 11 whole runs are partly right]
never: [only the presentation]
