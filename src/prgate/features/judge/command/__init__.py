"""`prgate judge` and `prgate receipt`."""
