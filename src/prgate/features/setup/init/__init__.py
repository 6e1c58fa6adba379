"""`prgate init`."""
