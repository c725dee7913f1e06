"""The helpers that several rooms use."""
