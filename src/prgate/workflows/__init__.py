"""The only place where input and output meet the rules."""
