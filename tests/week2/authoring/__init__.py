"""Writes, proves and hands out assignments."""
