"""`prgate guide`: compiles a contributing guide into `[[require]]` records."""
