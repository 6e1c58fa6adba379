"""One module per command: parse arguments, call a workflow, print."""
