"""The assignments that come with week2. Each has a folder here, with _ for - in its name."""

# Each assignment, in teaching order, and the directory of its finished script
DIRECTORIES = {
    "scrabble": "scrabble",
    "readability": "readability",
    "substitution": "substitution",
    "wordle": "wordle",
    "wordle-classic": "wordle",
    "hours": "hours",
    "no-vowels": "no-vowels",
    "password": "password",
    "typing": "typing",
}
