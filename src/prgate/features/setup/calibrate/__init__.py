"""`prgate calibrate`."""
