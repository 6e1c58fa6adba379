"""What to do about findings and evidence, and what to ask a model. Nothing here does input or output."""
