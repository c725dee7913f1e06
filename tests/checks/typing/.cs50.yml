# Written by week2, which replaces this file when it writes the checks again
check50:
  checks: checks.py
  dependencies:
    - cs50
  files: &files
    - !exclude "*"
    - !require "typing_game.py"
    - !include "helpers.py"
    - !include "helper.py"
    - !include "utils.py"
    - !include "quotes.txt"

submit50:
  files: *files
