# The wins keep 90% of 28 points, and the tie earns nothing: 60 + 25.2
score: 85.2
once:
  - 25.2 of 28 because only the presentation is off
  - '> "Player 2 wins!"'
  - '> "Tie!"'
