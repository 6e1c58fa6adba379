"""`prgate check`: holds a description to the rules and to its diff."""
