"""The user's own flags, for a command that an output tells them to run next."""

from argparse import Namespace
from shlex import join


def flags_given(args: Namespace, *names: str) -> str:
    """Those of the named flags that were given, quoted for a shell, each after a space."""
    return "".join(f" {join([f'--{name}', value])}" for name in names if (value := getattr(args, name, None)))
