"""Tells text that is plainly in another language, which no reader here can read."""

from prgate.english.lexicon.grammar import GRAMMAR

# The commonest small words of the larger languages in Latin script, less those that are English too.
_FOREIGN_WORDS = frozenset(
    "der das und ist nicht ein eine wird wurde für mit auf den dem zu jetzt von le la les des une est dans pour "  # noqa: SIM905
    "avec sur pas du au qui que el los las del una para con por se y ahora más um uma não dos da ao foi em il di che "
    "della sono gli het een van niet voor wordt och att för är det się nie jest oraz dla dan yang untuk ini bir ve "
    "için và của".split()
)
_FEWEST_FOREIGN_WORDS = 3
_LAST_LATIN = "\u024f"
_LEAST_OTHER_SCRIPT = 0.3  # of all letters


def is_other_language(prose: str) -> bool:
    """Terse English has few small words, so their absence shows nothing: there must be signs of another language."""
    letters = [] if prose.isascii() else [char for char in prose if char.isalpha()]
    if sum(char > _LAST_LATIN for char in letters) > _LEAST_OTHER_SCRIPT * len(letters):
        return True
    words = prose.lower().split()
    foreign = [word for word in words if word in _FOREIGN_WORDS]
    if len(set(foreign)) < _FEWEST_FOREIGN_WORDS:
        return False
    english = GRAMMAR.union(["DETERMINER", "PREPOSITION", "FINITE", "and"])
    return len(foreign) > sum(word in english for word in words)
