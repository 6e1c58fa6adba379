"""The words with which an author names a change, describes it, or admits that it is several."""

from prgate.english.lexicon import Lexicon
from prgate.english.lexicon.guides import GUIDES

CONTRIBUTIONS: Lexicon = Lexicon(
    {
        # A title's verb
        "ADDS": "add+, implement+, introduce+, support+, new, ALLOW",
        "ALLOW": "allow+, expose+",
        "UPDATE": "update+",
        "ADD": "add+",
        "SPEED_UP": "speed+ up",
        "FASTER": "faster, performance, optimize+, optimise+",
        "MENDS": "fix+, bugfix, hotfix, correct+, resolve+, repair+, prevent+, avoid+, handle+, stop+, guard+, do not",
        "RESHAPES": "REFACTOR, clean+ up, tidy+, simplify+, reorganize+, reorganise+, rename+, extract+, rewrite+",
        "REFORMATS": "reformat, reformats, reformatted, re-format, reindent, re-indent, run black, run prettier, "
        "run gofmt, run rustfmt, run cargo fmt, run clang-format",
        "TIDIES": "fix+, remove+, strip+, clean+ up, tidy+, tidy+ up, normalize+, normalise+",
        "LAYOUT": "whitespace, white space, indentation, formatting, style, lint+",
        "NO_FEATURE": "test(s), comment(s), logs, logging, docstring(s), type hints, example(s)",
        "NO_LONGER": "no longer",
        "FAULT": "fix, fixes, fixed, crash+, bug, regression, panic, leak",
        "ATTACK": "SECURITY, vulnerable, xss, csrf, injection, CVE_ID",
        "CVE_ID": lambda token: token.key.startswith("cve-"),
        "CHANGES_IT": "add+, fix+, update+, remove+, bump+, rename+, restyle+, refactor+, document+, upgrade+, "
        "change+, improve+, switch+, drop+, introduce+, implement+, rewrite+, replace+, enable+, disable+, make+, "
        "move+, clean+, reformat+, tweak+, delete+, migrate+, support+, speed+, redesign+, translate+",
        # Several changes in one
        "SEVERAL": "two, three, four, five, six, 2, 3, 4, 5, 6, 7, 8, 9, several, multiple, a few, a couple, "
        "a couple of, a bunch of, a handful of, a number of, some",
        "CHANGE": "change(s), fix(s), thing(s), improvement(s), bug(s), feature(s), tweak(s), cleanup(s), clean-up(s), "
        "update(s), patches, item(s), edit(s), pieces of work, housekeeping, chore(s), refactor(s), refactoring(s)",
        "UNRELATED": "unrelated, unconnected, not related, not connected, nothing to do with, nothing in common, "
        "no bearing on, no relation to, no connection to, off-topic, off topic",
        "APART": "unrelated, independent, separate, unconnected, distinct, disjoint",
        "NOT_ONE_CHANGE": "APART, UNRELATED, MIXED_BAG, different",
        "MIXES": "mix+, combine+, bundle+, include+",
        "HOLDS": "HAVE, BE, MIXES, contain+, make+, does, fix+, hold+, roll+, pack+, with, of, also, plus, and",
        "SLIPPED_IN": "also, included, snuck, threw, slipped",
        "THE_OTHER": "each other, one another, the first, the second, the other, the main, the rest, the above",
        "NO_OTHER_NOUN": "CHANGE, DETERMINER, PREPOSITION, JOINER, SIGN, BUT, one, part",
        "NOUN": lambda token: token.key not in CONTRIBUTIONS["NO_OTHER_NOUN"],
        "MIXED_BAG": "grab bag, grab-bag, mixed bag, odds and ends",
        "IN_PASSING": "while here, while there, while at it, while i was, while i am, while we are, snuck in, "
        "threw in, different things, orthogonal, separate pr, lump+",
        "LEFT_OUT": "remove+, revert+, split+, drop+, leave+, avoid+, see+, notice+, spotted, fail+, failure(s), "
        "flaky, pre-existing, preexisting, follow-up, later",
        "COMPANION": "test(s), it, its, them, their, this, that, changelog, accordingly, related",
        # Words that say nothing of a change
        "IDLE": "a, an, the, this, that, it, is, as, of, to, for, in, and, or, my, me, i, pr, pull, request, see, per, "
        "title, above, below, says, said, all, self, explanatory, n, na, none, no, nothing, todo, tbd, wip, "
        "description, provided, response, summary, fix, fixes, fixed, close, closes, closed, resolve, resolves, "
        "resolved, ref(s), related, relates, part, issue(s), follow, up, skip, changelog, please, merge, review, "
        "accept, thanks, thank, you, update, updated, updates, change, changes, changed, some, small, minor, stuff, "
        "things, test, commit(s), message, details, diff, made, done, cc, hi, hello",
        "IDLE_IN_TITLE": "IDLE, patch, create, created, add, added, adding, delete, edit, edited, upload, file(s), "
        "via, new, first, main, master, dev, branch, readme, improve, improved, improvement(s), contribution, "
        "hacktoberfest, misc, various, better, code, project, doc(s), testing, untitled, asdf, awesome, amazing, good, "
        "nice, name, initial, work, final, latest",
        "PROMPTS": "please, replace this, delete this, thank, thanks, "
        "by submitting, i have read, i confirm, i agree, i certify",
        "TELL": "describe, explain, summarize, summarise",
        # What a template can ask about without knowing the change.
        "ANY_CHANGE": "you, your, this, these, here, below, pr, change(s), changed, motivation, context, problem, "
        "solution, reason(s), reasoning, rationale, purpose, approach, detail(s), briefly, bug, issue, feature, "
        "impact, goal, steps, alternatives, needed",
        "OTHER_SECTION": "test, tests, testing, checklist, screenshot(s), licence, license, ai",
    },
    extends=GUIDES,
)
