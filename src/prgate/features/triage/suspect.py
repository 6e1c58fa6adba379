"""Reasons to doubt that a pull request is a real contribution. Each is a fact of the diff, never of its author."""

from urllib.parse import urlsplit

from prgate.changes.facts import DiffFacts
from prgate.changes.kinds import extension_of, words
from prgate.core.diff import FileChange
from prgate.core.regex import Regex
from prgate.features.triage.candidate import Candidate

_MOST_LINES = 3
_LONGEST_LINE = 400
_MOST_WORDS_BESIDE_A_LINK = 15
_LONGEST_NAME = 4
_LINK = Regex(r"""https?://[^\s<>()\[\]"'`]+""")
_WORD = Regex(r"[^\W\d_](?:[\w.'-]*\w)?")
_HANDLE = Regex(r"(?<![\w.])@[\w-]+")
_ADDRESS = Regex(r"\S+@\S+\.\w+")
_LIST_OF_PEOPLE = Regex(r"(?i)(?:^|/)(?:authors|contributors|credits|thanks)(?:\.(?:md|txt|rst))?$")
# A title that says what it mends, such as "Fix a typo in a comment", promises no more than the diff holds.
_OWNS_UP = Regex(
    r"(?i)\b(?:comments?|\w*docs?|docstrings?|document\w+|typos?|spell\w+|grammar|wording|links?|urls?|examples?"
    r"|white ?space|spac\w+|blank|newlines?|indent\w*|format\w*|style|lint\w*|licen[cs]e|copyright|headers?)\b"
)
_DIRECTIVE = Regex(r"(?i)^#!|noqa|nolint|type:|pragma|lint[:-]|@ts-|go:\w|\+build|coding[:=]|@\w+|rubocop:|shellcheck")
_FREELY_INDENTED = words("c h cc cpp hpp cs go java js jsx kt php rs swift ts tsx")


def suspicions(candidate: Candidate) -> tuple[str, ...]:
    """A sentence for each reason. Nothing is concluded from a diff that is not all at hand."""
    facts = candidate.facts
    if not facts.is_readable or not all(file.hunks and not file.old_path for file in facts.diff.files):
        return ()
    reasons = (_only_a_name(facts) or _only_a_link(facts, candidate.pr.heading.url), _empty_fix(candidate))
    return tuple(filter(None, reasons))


def _few_lines_of_text(facts: DiffFacts) -> tuple[list[str], list[str]]:
    """The added and the removed lines, if only a few lines of documentation or of a list of people change."""
    files = facts.diff.files
    if facts.files("changelog") or not all(
        "docs" in facts.kinds[file.path] or _LIST_OF_PEOPLE.search(file.path) for file in files
    ):
        return [], []
    added = [line.strip() for file in files for line in file.added() if line.strip()]
    removed = [line.strip() for file in files for line in file.removed() if line.strip()]
    if len(added) > _MOST_LINES or any(len(line) > _LONGEST_LINE for line in added):
        return [], []
    # A last line that only gains its line end shows as removed and added.
    return [line for line in added if line not in removed], [line for line in removed if line not in added]


def _only_a_name(facts: DiffFacts) -> str:
    added, removed = _few_lines_of_text(facts)
    of_people = all(_LIST_OF_PEOPLE.search(file.path) for file in facts.diff.files)
    if added and not removed and all(_is_name(line, of_people) for line in added):
        return f"All that it adds is a name, to `{facts.diff.files[0].path}`."
    return ""


def _is_name(line: str, in_list_of_people: bool) -> bool:
    if line.startswith(("#", "=")):
        return False
    names = _WORD.findall(_ADDRESS.sub(" ", _HANDLE.sub(" ", _LINK.sub(" ", line))))
    if in_list_of_people:
        return len(names) <= 2 * _LONGEST_NAME
    if line.endswith(":") or (line.startswith(("- ", "* ", "+ ")) and "@" not in line):
        return False  # a label, or an item such as "Dark Mode"
    is_spelt_so = len(names) <= _LONGEST_NAME and all(name[0].isupper() and not name.isupper() for name in names)
    return is_spelt_so and not _LINK.search(line) and (len(names) > 1 or bool(_HANDLE.search(line)))


def _only_a_link(facts: DiffFacts, own_url: str) -> str:
    added, removed = _few_lines_of_text(facts)
    new, old = " ".join(added), " ".join(removed)
    links, old_links = _LINK.findall(new), _LINK.findall(old)
    new_words, old_words = (set(_WORD.findall(_LINK.sub(" ", text))) for text in (new, old))
    # To replace a link or to reword a sentence is an ordinary edit.
    if not set(old_links) <= set(links) or not old_words <= new_words:
        return ""
    hosts = [host for link in links if link not in old_links and (host := _outside_host(link, own_url))]
    if hosts and len(new_words - old_words) <= _MOST_WORDS_BESIDE_A_LINK:
        return f"All that it adds is an outside link, to `{hosts[0]}`."
    return ""


def _outside_host(link: str, own_url: str) -> str:
    """The link's host, or "" for one that stays with the project's owner on its forge."""
    try:
        there, here = urlsplit(link.lower()), urlsplit(own_url.lower())
    except ValueError:
        return ""
    is_own = there.netloc == here.netloc and there.path.split("/")[:2] == here.path.split("/")[:2]
    return "" if is_own else there.hostname or ""


def _empty_fix(candidate: Candidate) -> str:
    facts, files = candidate.facts, candidate.facts.diff.files
    if not files or "fix" not in candidate.change.kinds or _OWNS_UP.search(candidate.title):
        return ""
    if all(map(_changes_only_space, files)):
        return "It is called a fix, but only blank space changes."
    if len(facts.files("code")) < len(files) or facts.changes_code:
        return ""
    changed = (line.strip()[:_LONGEST_LINE] for file in files for line in (*file.added(), *file.removed()))
    return "" if any(map(_DIRECTIVE.search, changed)) else "It is called a fix, but only comments change."


def _changes_only_space(file: FileChange) -> bool:
    trim = str.strip if extension_of(file.path) in _FREELY_INDENTED else str.rstrip

    def side(sign: str) -> list[str]:
        shown = (line[1:] for hunk in file.hunks for line in hunk.lines if line[0] in (" ", sign))
        return [trim(line) for line in shown if line.strip()]

    return side("+") == side("-")
