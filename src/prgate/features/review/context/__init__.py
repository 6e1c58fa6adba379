"""What a critic sees beside the diff: the description, whole functions and definitions."""
