"""`prgate install`."""
