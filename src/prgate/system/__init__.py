"""Files, other programs and the clock."""
