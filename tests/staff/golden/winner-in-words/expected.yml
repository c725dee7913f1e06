# Wording keeps 80% of the 14 points for player 2: 86 + 11.2
score: 97.2
once:
  - 26 for the checks that pass
  - 11.2 of 14 because only the wording is off
