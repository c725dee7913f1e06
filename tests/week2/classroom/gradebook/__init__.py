"""A roster comes in, and the filled-in sheet and the feedback go out."""
