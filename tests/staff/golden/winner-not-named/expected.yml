# The 14 points for player 2 are lost, as the checks that pass earn more than the marks would
score: 86
once: ['> "Player wins!"']
never: [has the right answer]
