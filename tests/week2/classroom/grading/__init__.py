"""From hand-ins, a roster and decisions to grades."""
