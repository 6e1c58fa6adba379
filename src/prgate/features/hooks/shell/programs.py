"""What any other program may do: print unknown text, change the files it is handed, move the branch."""

from collections.abc import Sequence

from prgate.core.regex import Regex
from prgate.features.hooks.shell.state import NO_STDIN, Effect, State, Surroundings
from prgate.features.hooks.shell.unknown import is_known, unknown

FORGE_PROGRAMS = ("gh", "glab", "tea")
# These give their answer as an exit code, so failure is an ordinary outcome.
_QUESTIONS = frozenset({"grep", "egrep", "fgrep", "rg", "diff", "cmp"})
_READERS = _QUESTIONS | {
    "bat", "basename", "cat", "chmod", "cksum", "column", "cut", "date", "dirname", "du", "file", "fmt", "fold",
    "glow", "head", "hexdump", "jq", "less", "ls", "md5sum", "more", "nl", "od", "readlink", "realpath", "sha1sum",
    "sha256sum", "shasum", "sleep", "stat", "tac", "tail", "tr", "type", "wc", "which", "command", "pbcopy", "vale",
    "get-content", "gc", "get-item", "test-path", "write-host", "write-output", "echo", "select-string",
}  # fmt: skip
# These change a file that they are handed only when an argument asks for it.
_WRITES_WITH = {
    "sed": Regex(r"^-[A-Za-z]*i|^--in-place"),
    "awk": Regex(r"inplace|>"),
    "sort": Regex(r"^-[A-Za-z]*o|^--output"),
    "markdownlint": Regex(r"^(-f|--fix)$"),
    "markdownlint-cli2": Regex(r"^--fix$"),
    "prettier": Regex(r"^(-w|--write)$"),
    "codespell": Regex(r"^(-w|--write-changes)$"),
    "prgate": Regex(r"^--(fix|apply)$"),
    "gh": Regex(r"^(download|clone|checkout|co)$"),
    "glab": Regex(r"^(download|clone|checkout)$"),
    "tea": Regex(r"^(clone|checkout|co)$"),
}
_GIT_MOVES = frozenset(
    {"am", "checkout", "cherry-pick", "commit", "merge", "pull", "rebase", "reset", "revert", "switch"}
)
_GIT_WRITES = _GIT_MOVES - {"commit"} | {"apply", "clean", "clone", "mv", "restore", "rm", "stash", "worktree"}
_GIT_FLAGS_WITH_VALUE = ("-C", "-c", "--git-dir", "--work-tree")
_BRANCH_QUESTIONS = ("branch --show-current", "rev-parse --abbrev-ref HEAD", "symbolic-ref --short HEAD")
_FILE_NAME = Regex(r"[\w./~@+\0-]{1,255}")
_MOST_NAMES = 2_000


def program_name(word: str) -> str:
    name = word.replace("\\", "/").rpartition("/")[2]
    return name[:-4].lower() if name.lower().endswith(".exe") else name


def run_program(words: Sequence[str], state: State, surroundings: Surroundings, serial: int) -> Effect:
    name, arguments = program_name(words[0]), words[1:]
    output = unknown(f"the output of `{name}`", serial)
    if name == "git":
        folder, arguments = _git_command(arguments, state)
        output = _git_answer(" ".join(arguments), folder, state, surroundings) or output
        state = state._replace(has_pushed=state.has_pushed or "push" in arguments[:1])
    if _may_write(name, arguments):
        state = _handed(words, state, name)
    state = state._replace(moved_by=state.moved_by or _move(name, arguments)).printing(output)
    is_question = name in _QUESTIONS or (name == "git" and "diff" in arguments[:1])
    return Effect(state, state) if is_question else Effect(state, mishap=state)


def _git_command(arguments: Sequence[str], state: State) -> tuple[str, Sequence[str]]:
    """The folder that git works in, and its arguments from the subcommand on."""
    at = 0
    while at + 1 < len(arguments) and arguments[at].startswith("-"):
        if arguments[at] == "-C":
            state = state._replace(folder=state.path(arguments[at + 1]))
        at += 2 if arguments[at] in _GIT_FLAGS_WITH_VALUE else 1
    return state.folder, arguments[at:]


def _git_answer(question: str, folder: str, state: State, surroundings: Surroundings) -> str | None:
    """The output of a git command that asks for the root or the branch, which prgate can look up itself."""
    answer = None
    if question.startswith(("rev-parse --git-dir", "rev-parse --git-path", "rev-parse --git-common-dir")):
        answer = unknown(f"the output of `git {question}` in {folder}")  # the same hole each time, to name a file by
    elif is_known(folder) and question == "rev-parse --show-toplevel":
        answer = surroundings.repository_root(folder)
    elif is_known(folder) and question in _BRANCH_QUESTIONS and not state.moved_by:
        answer = surroundings.branch(folder)
    return answer and answer + "\n"


def _may_write(name: str, arguments: Sequence[str]) -> bool:
    if name == "git":
        writes = not _GIT_WRITES.isdisjoint(arguments[:1]) and not _only_unstages(arguments[0], {*arguments[1:]})
        return writes or any(word.startswith("--output") for word in arguments)
    if name in _WRITES_WITH:
        return any(_WRITES_WITH[name].search(word) for word in arguments if len(word) < 1000)
    return name not in _READERS


def _only_unstages(verb: str, words: set[str]) -> bool:
    """Whether a git command only unstages files, as agents do to keep a description out of a commit."""
    if verb == "reset":
        return words.isdisjoint(("--hard", "--merge", "--keep"))
    if verb == "restore":
        return not words.isdisjoint(("--staged", "-S")) and words.isdisjoint(("--worktree", "-W"))
    return verb == "rm" and "--cached" in words


def _handed(words: Sequence[str], state: State, name: str) -> State:
    """A name counts wherever it stands, since `python -c` and `python - <<EOF` get theirs inside a script."""
    texts = [*words[1:], *([] if state.stdin == NO_STDIN else [state.stdin])]
    names = dict.fromkeys([*words[1:], *(found for text in texts for found in _FILE_NAME.findall(text[: 1 << 16]))])
    changed = {
        state.path(file): unknown(f"{file}, which `{name}` is handed first and may change")
        for file in list(names)[:_MOST_NAMES]
        if file
    }
    return state._replace(files={**state.files, **changed}, unsettled=True)


def _move(name: str, arguments: Sequence[str]) -> str:
    """The step, if it commits or switches."""
    verb = arguments[0] if arguments else ""
    if name == "git" and verb in _GIT_MOVES and not (verb in ("checkout", "reset") and "--" in arguments):
        return f"git {verb}"
    if name == "git" and verb == "branch" and not {"-m", "-M", "-f"}.isdisjoint(arguments):
        return "git branch"
    return f"{name} {verb} {arguments[1]}" if name in FORGE_PROGRAMS and {"checkout", "co"} & {*arguments[1:2]} else ""
