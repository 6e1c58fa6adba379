"""Pure rules: parsed inputs in, findings out."""
