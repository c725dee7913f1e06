"""How each course site names its downloads, and what it takes back."""
