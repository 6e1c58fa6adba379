"""The input and output of `prove`. `proving` is the whole of it, in order."""
