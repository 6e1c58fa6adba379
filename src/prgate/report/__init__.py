"""A result in, text out: one module per format."""
