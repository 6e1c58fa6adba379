"""The words inside a path, a name or a phrase, cut so that a plural meets its singular."""

from prgate.core.regex import Regex

_PART = Regex(r"[^\W_]+(?:\+\+|#)?")


def parts_of(text: str) -> list[str]:
    """Runs of letters and digits, in lower case: `net/http-cache` has three."""
    return _PART.findall(text.lower())


def stems(text: str) -> list[str]:
    return [_stem(word) for word in parts_of(text)]


def _stem(word: str) -> str:
    if word.endswith("ies") and len(word) > len("ties"):
        return word[:-3] + "y"
    if word.endswith(("xes", "ches", "shes", "sses")):
        return word[:-2].removesuffix("e")
    plain = word[:-1] if word.endswith("s") and not word.endswith("ss") and len(word) > len("gas") else word
    return plain.removesuffix("e") if len(plain) > len("file") else plain
