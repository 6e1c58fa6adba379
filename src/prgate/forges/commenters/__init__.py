"""One `Commenter` for each kind of forge."""
