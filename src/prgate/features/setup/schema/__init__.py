"""`prgate schema`."""
