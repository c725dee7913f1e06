# Written by week2, which replaces this file when it writes the checks again
check50:
  checks: checks.py
  dependencies:
    - cs50
  files: &files
    - !exclude "*"
    - !require "password.py"
    - !include "helpers.py"
    - !include "helper.py"
    - !include "utils.py"

submit50:
  files: *files
