"""The table of commands, the entry point and shell completion."""
