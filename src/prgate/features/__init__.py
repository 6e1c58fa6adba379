"""One package for each thing that prgate does.

They stand in this package because `prgate.check`, `prgate.triage` and `prgate.guidelines` are public functions, which
a subpackage of the same name would replace.
"""
