"""How the time of `prgate guidelines` grows with awkward text, and with the number of references in a large tree."""

from collections.abc import Callable, Iterator

from benchmarks.measuring import Ratio, fastest
from prgate.features.guidelines.run.batch import guidelines

_SIZE = 65_000
_TREE = ["Makefile", "docs/a.md", "src/a.py"]
_FILES = {"Makefile": "test:\n", ".gitignore": "*.log\n"}


def _filled(piece: str, start: str = "") -> Callable[[int], str]:
    return lambda size: start + piece * (size // len(piece))


_SHAPES = {
    "'adopted' and spaces": _filled(" ", "adopted"),
    "one sentence of cues": _filled("adopted 2024 Option B must benchmark 1/2 because the incident "),
    "a list of options": _filled("- Option A or Option C, to prevent this rule\n"),
    "one hyphenated word": _filled("a-", "## History\n\nIn 2024 we "),
    "one word": _filled("a/b."),
    "unclosed quotes": _filled("“a 'b "),
    "code spans in one paragraph": lambda size: "".join(f"`src/f{n:05}.py` " for n in range(size // 16)),
    "one shell line": _filled("cd src; make lint $( ", "```sh\n"),
    "history headings": _filled("## History\n\n- Added a rule.\n\n"),
    "one repeated paragraph": _filled("a b c d e f g h i j k l m n o p q\n\n"),
    "names, lines and versions": _filled("Use `a_b()` in `src/a.py:9`, Node 18 and Tollgate's `docs/{a,b}.md`. "),
    "quoted paths and links": _filled('Say "in `src/b.py`" in [it](https://example.org), '),
    "a table": _filled("| see `a/b.md` | 2024-01-01 |\n", "| a | Adopted |\n|---|---|\n"),
}


def _seconds(text: str, tree: list[str]) -> float:
    return fastest(lambda: guidelines(text, tree=tree, files=_FILES), runs=2)


def measure() -> Iterator[Ratio]:
    for name, shape in _SHAPES.items():
        small, large = (_seconds(shape(size), _TREE) for size in (_SIZE, 4 * _SIZE))
        yield Ratio(f"guidelines, 4 times the text: {name}", large / small, "65,000 characters", 8)
    tree = [f"packages/p{n}/src/index.ts" for n in range(100_000)]
    lines = [f"- Read `src/m{n}/index.ts`.\n" for n in range(1000)]
    # The text and the tree each have a cost of their own. Together they must add up, and not multiply.
    apart = _seconds(lines[0], tree) + _seconds("".join(lines), tree[:10])
    both = _seconds("".join(lines), tree)
    yield Ratio("guidelines, 1,000 dead references among 100,000 files", both / apart, "the two apart", 1.5)
