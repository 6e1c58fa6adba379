"""What the manifest readers take and give."""

from typing import NamedTuple


class ManifestText(NamedTuple):
    """A manifest's text, or one side of a hunk with the line that git chose as its heading."""

    text: str
    heading: str = ""
    from_top: bool = True
    whole: bool = True


class Declared(NamedTuple):
    """One dependency as a manifest writes it.

    `direct` is False for an indirect requirement and for the project's own modules.

    `guessed` means that the enclosing table is out of sight, and only the line's shape says that it is a dependency.
    """

    name: str
    version: str = ""
    direct: bool = True
    guessed: bool = False
