"""What the reader of whole instruction files is asked, and shown."""

from collections.abc import Iterable, Mapping, Sequence

from prgate.changes.numbered import shown_path
from prgate.core.document import Document
from prgate.features.guidelines.blind_review import check_defect, criteria_list
from prgate.features.guidelines.rules.criteria import Criterion
from prgate.features.guidelines.whole_review.facts import Excerpt, Facts
from prgate.features.guidelines.whole_review.reply import WholeReading
from prgate.models.question import FENCE_NOTICE, Question, fence, read_json, schema_of

_TASK = """\
You are checking the files that coding agents load as instructions in one repository. An agent believes what they say \
and does what they ask, so a line that is false, or that another line forbids it to obey, leads it to break things. \
Such lines come about when the code moves on and the text stays, and they read as well as the true ones. Find them. \
All that you need is below; use no tools.

The maintainer will act on your report, and a grave defect fails their build. One wrong accusation costs more than \
one miss. Many files have no defect at all, and an empty list is then the right answer.

Go through the files under review in three passes.

1. Statements against the repository (gdl.true-to-code). Take each line that says how things are: a number, default \
or limit; which library, store or tool is used; where something lives; what a function, flag or command does, \
returns or raises; the order of steps; what CI or a hook checks; an "always", "never" or "only". An order counts \
when it rests on a fact, as "register it in the plugin table" does. Find the code that decides the matter, and read \
that, not its name or its comment. Follow a value to where it is used: a default may be overridden, a unit \
converted, a script may call another. Report the line only if what you are shown cannot be so while the line is true.
   These are no defects:
   - A statement that the excerpts do not settle. You may see only part of the repository, and what you do not see \
is not missing.
   - A fair summary that rounds a number or leaves out a detail that changes nothing for its reader.
   - A rule for new work that old code does not yet follow, a plan, or an example.
   - A statement about another project, a service, or a developer's machine.

2. Rules against each other (gdl.consistent). For each rule, look through all the instructions, far sections and \
files loaded beside it too, for another on the same subject, in whatever words. They contradict when you can name an \
ordinary task in which obeying one breaks the other, and nothing says which wins. Put that task in "issue", and \
report the pair once, at the later or narrower rule.
   These are no defects:
   - A rule and its stated exception, or rules for different folders, kinds of file or occasions.
   - A folder's own file that says it departs from the general rule.
   - Two files that are not loaded together. Each file's heading says which are.

3. The other criteria. Report a defect only when you can say what a capable newcomer would get wrong, or be unable \
to do, at that line. Taste, tone, length and advice that is missing are no defects. Most rules rest on review alone, \
which is fine: gdl.prune-or-enforce is for a rule that the text itself admits is not followed. A program has already \
looked for dead paths, links, make targets and package scripts, so leave those out.

Before you report a defect, read the whole of its section and look for the reading under which the author is right. \
If there is a natural one, drop the defect. Report each fault once, under the criterion that fits best.

Severity: "critical" if a reader who trusts the line would lose data, leak a secret or harm production; "high" if \
they would write wrong code, run the wrong thing or be unable to obey; "medium" if they would be misled or have to \
guess, but soon find out; "low" if the line only wastes their attention."""
_REPLY = """\
Reply with one JSON object and nothing else:

{"defects": [{"criterion": "an id from the criteria", "path": "a file under review", "line": 1,
              "says": "the faulty words, copied from that line",
              "against": {"path": "the file that contradicts them", "shows": "words copied from one line of it"},
              "lacks": null,
              "severity": "critical, high, medium or low", "issue": "one sentence", "direction": "one sentence"}]}

A program checks each citation, and sets aside a defect if one does not hold.
- "says" and "shows" are each copied exactly from a single line, without its margin. A few telling words are enough.
- For gdl.true-to-code, "against" quotes the line of code or settings that decides the matter; an instruction file is \
no evidence. For gdl.consistent, it quotes the other rule. For the other criteria it may be null.
- Where the only evidence is that a name is gone, set "against" to null and "lacks" to that name as the line spells \
it. The program searches all the code for it. Otherwise "lacks" is null.
- "issue" says what the line claims and what is so. "direction" says which way to go; do not draft the new text."""


def whole_question(
    instructions: Mapping[str, Document],
    beside: Mapping[str, Sequence[str]],
    criteria: Sequence[Criterion],
    facts: Facts,
) -> Question[WholeReading]:
    """`beside` has a key for each file under review, with the files that are loaded along with it."""
    parts = [
        _TASK,
        criteria_list(criteria),
        FENCE_NOTICE,
        "The instructions:",
        *(fence("instructions", _instructions(path, document, beside)) for path, document in instructions.items()),
        "The repository's files, less what git ignores:",
        fence("listing", facts.listing),
        "Code and settings, chosen by what the instructions mention. A row of dots stands for lines that are left out.",
        *(fence("source", _source(excerpt)) for excerpt in facts.excerpts),
        _REPLY,
    ]

    def read(reply: str) -> WholeReading:
        reading = read_json(reply, WholeReading)
        lengths = {path: len(_lines(instructions[path])) for path in beside}
        for defect in reading.defects:
            check_defect(defect, lengths, criteria)
        return reading

    return Question("\n\n".join(parts) + "\n", schema_of(WholeReading), read)


def _lines(document: Document) -> list[str]:
    return document.source.removesuffix("\n").split("\n")


def _instructions(path: str, document: Document, beside: Mapping[str, Sequence[str]]) -> str:
    role = "under review" if path in beside else "for comparison only"
    company = f"; loaded with {', '.join(map(shown_path, beside[path]))}" if beside.get(path) else ""
    return _with_margin(f"path: {shown_path(path)} ({role}{company})", enumerate(_lines(document), 1))


def _source(excerpt: Excerpt) -> str:
    share = "whole" if len(excerpt.lines) == excerpt.length else f"{len(excerpt.lines)} of {excerpt.length} lines"
    return _with_margin(f"path: {shown_path(excerpt.path)} ({share})", excerpt.lines)


def _with_margin(heading: str, lines: Iterable[tuple[int, str]]) -> str:
    rows, last = [heading], 0
    for number, line in lines:
        rows += ["  .."] * (number > last + 1) + [f"{number:>4} | {line}"]
        last = number
    return "\n".join(rows)
