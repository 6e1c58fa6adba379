"""What every command shares at the terminal: flags, output and progress."""
