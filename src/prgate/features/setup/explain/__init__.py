"""`prgate rules`."""
