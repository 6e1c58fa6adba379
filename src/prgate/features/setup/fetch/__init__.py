"""`prgate fetch`."""
