"""The public cases, as data: one module for each assignment."""
