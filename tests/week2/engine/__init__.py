"""Runs a case and judges it. Handouts carry this, so it needs only the standard library."""
