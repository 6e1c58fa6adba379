"""`prgate doctor`."""
