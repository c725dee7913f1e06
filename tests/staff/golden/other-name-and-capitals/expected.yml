# 55% of 60 for the function, 90% of 28 for the wins, and 12 for the tie
score: 70.2
once:
  - 33 of 60 because
  - 25.2 of 28 because only the presentation is off
