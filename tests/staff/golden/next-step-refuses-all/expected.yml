# Step 2 turns down every size, and step 1 keeps its 8 points
score: 8
once: [stops for good arguments too]
