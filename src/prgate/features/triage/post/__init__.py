"""`prgate post`: the one command that writes to a forge."""
