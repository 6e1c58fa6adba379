"""`prgate uninstall`."""
