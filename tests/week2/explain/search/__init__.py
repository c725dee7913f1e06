"""Finds a faulty line by trying small edits on a copy of the script."""
