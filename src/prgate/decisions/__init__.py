"""Pure decisions: the review gate, the triage verdict, the hook's answer, prompts and reply validation."""
