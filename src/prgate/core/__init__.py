"""The values that all of prgate shares, and their readers."""
