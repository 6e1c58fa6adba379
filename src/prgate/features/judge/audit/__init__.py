"""The audit: a model reads every statement of a description, and code verifies what it cites."""
