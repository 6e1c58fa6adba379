"""The steps that rules can read in a guide. Each is read as a kind of requirement, which holds a PR to it."""
