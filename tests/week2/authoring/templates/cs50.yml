check50:
  checks: checks.py
  files:
    - !exclude "*"
