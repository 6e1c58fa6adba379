"""The voice judge: what it is asked, how its reply is read, and what its rewrites do to a text."""
