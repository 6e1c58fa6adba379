"""The kinds of model. Each is a function that meets `call.Complete`, and has one row in `kinds.KINDS`."""
