# Presentation keeps 90% of the 40 points for whole runs: 60 + 36
score: 96
once:
  - 36 of 40 because only the presentation is off
  - waits for Enter
