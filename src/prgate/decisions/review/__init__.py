"""The review gate, the critics' prompts and the reading of their replies."""
