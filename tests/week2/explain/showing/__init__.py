"""Shows what a program did, with no rule about its mistake."""
