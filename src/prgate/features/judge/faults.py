"""The eight faults that the judge may raise. The prompt, the reports and the evaluation all come from this table."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

FaultName = Literal["motive", "rating", "asides", "symbols", "buried-list", "wordy", "tone", "omission"]


class Fault(NamedTuple):
    """`summary` is for people and `test` for the judge; `before` and `after` are an example of it and its repair."""

    summary: str
    test: str
    before: str
    after: str


FAULTS: Mapping[FaultName, Fault] = {
    "motive": Fault(
        "a motive that the author could not know",
        "The line says what other people felt, wanted or intended, or why the old code was written, and names no "
        "source. A reason taken from a ticket, an issue, a log, a measurement or a named request is a fact, and so "
        "is a technical cause or the author's own aim. Be least lenient here: an invented reason misleads whoever "
        "reads the history later. The repair drops the guess and keeps what the change does.",
        "Shoppers found the two-step basket confusing and often gave up, so it is now one page.",
        "The basket is now one page instead of two.",
    ),
    "rating": Fault(
        "a rating in place of a mechanism",
        "The line grades the change (cleaner, safer, more robust) where it should say what happens. Ask whether a "
        "reader could check the sentence against the running system. A grade beside its mechanism or figure passes.",
        "Upload handling is now far more dependable.",
        "An upload that loses its connection resumes from the last stored chunk.",
    ),
    "asides": Fault(
        "stacked asides in parentheses",
        "Two or more asides in parentheses interrupt one sentence, or follow each other through a line. One is "
        "fine. A link, an issue number and a function call's brackets are not asides.",
        "Labels (for parcels) now print (on the Zebra, at least) with the weight (in grams).",
        "Parcel labels from the Zebra printer now show the weight in grams.",
    ),
    "symbols": Fault(
        "symbols where the behaviour would say it better",
        "The line is told in internal names in code spans, so that the reader must open the code to learn what "
        "happens. A flag, key, command or public name that users type earns its place, as does a name that is "
        "itself the subject of the change.",
        "`_tick()` now checks `self._armed` before passing `ev` to `Chime.fire()`.",
        "A disarmed alarm no longer chimes.",
    ),
    "buried-list": Fault(
        "a paragraph that is really a list",
        "Four or so separate, parallel facts are run together, and no sentence follows from the one before. A "
        "paragraph that explains one thing step by step is not a list. The repair is a Markdown list.",
        "Tabs are now 4 wide. The gutter shows git status. Search wraps round. Also, F2 renames.",
        "- Tabs are now 4 wide.\n- The gutter shows git status.\n- Search wraps round.\n- F2 renames.",
    ),
    "wordy": Fault(
        "many words for few facts",
        "The line announces, restates or sums up, and the same facts fit in half the words or fewer. Weigh words "
        "against facts, never against the size of the diff. A long paragraph full of facts is fine, and so is a "
        "description of one true line that leaves nothing out.",
        "What this change sets out to do is to adjust the page size, which is to say that the number of rows on a "
        "page, which up to now has been 20, will from now on be 50.",
        "A page now holds 50 rows instead of 20.",
    ),
    "tone": Fault(
        "a pompous or a childish tone",
        "The line is grand, ceremonial, cute or excited where a colleague would be plain. Relaxed wording, a "
        "contraction, the first person and imperfect English are all fine.",
        "Behold: the wicked double-charge gremlin has been vanquished at last!",
        "A retried payment is no longer charged twice.",
    ),
    "omission": Fault(
        "an important fact of the diff is left out",
        "The diff holds something that would surprise a reader of the description, or a second, separate change "
        "that it never mentions: a changed default, a removed check, a new dependency. A renamed local, formatting, "
        "and the tests, docs and plumbing of the described change are neither. This is the only fault that the "
        "diff can give rise to. The repair adds that fact as one line.",
        "Fixes the typo on the login page. (The diff also shortens sessions from 30 days to 1.)",
        "Sessions now last 1 day instead of 30.",
    ),
}
