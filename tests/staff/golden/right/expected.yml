score: 100
never: [This step earns]
