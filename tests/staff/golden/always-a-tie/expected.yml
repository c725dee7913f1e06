# One answer for every input earns nothing
score: 0
once: [gives this same answer for every input]
