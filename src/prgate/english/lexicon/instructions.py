"""The words of agents' instruction files: hedges, reasons, pointers, stories, and what is said of a named file."""

from prgate.core.regex import Regex
from prgate.english.lexicon import Lexicon, Shape
from prgate.english.lexicon.grammar import GRAMMAR
from prgate.english.tokens import CODE, Token

_MONTHS = (
    "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
_MONTH = rf"(?:{_MONTHS.replace(' ', '|')})\.?"
_YEAR = r"(?:19|20)\d\d"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = (
    rf"{_YEAR}[-/.]\d\d?[-/.]\d\d?|{_YEAR}-(?:[01]\d|q[1-4])|\d\d?[/.]\d\d?[/.]{_YEAR}"
    rf"|(?:{_DAY} )?{_MONTH} (?:{_DAY},? )?{_YEAR}|(?:q[1-4]|spring|summer|autumn|fall|winter|early|late) {_YEAR}"
)
_DAY_OF_YEAR = rf"{_MONTH} {_DAY}|{_DAY} {_MONTH}"
_TALLY = r"(?!24/7)\d{1,3}(?: ?/ ?| (?:out )?of )\d{1,3}"
_OPTION_LABEL = Regex(r"#?[A-HJ-Zb-h\d][+\d]?")
FIGURE = Regex(rf"(?i)(?<![\w/.-])(?:{_DATE}|{_DAY_OF_YEAR}|{_TALLY})(?![\w/-])")
"""A date or a tally. It is read as one token, however many words it has."""

_IDENTIFIER = Regex(r"[A-Za-z_]\w*+(?:(?:\.|::|#)[A-Za-z_]\w*+)*+(?:\([^()]*\))?")
# A plain small word may be anything, and `a.py` or `README` is a file.
_NAME_IN_CODE = Regex(r"\)$|_[^.]*$|(?:[a-z][A-Z]|[A-Z][a-z])[^.]*$")
_CAPITALISED = Regex(r"[A-Z][a-z][A-Za-z\d-]+")
# Capitalised words that name a place to work or a tool to work with, and not a project that has its own files.
_NO_PROJECT = frozenset(
    """the this that these each every all our your bash powershell docker linux windows python node node.js rust java
    typescript javascript markdown claude codex cursor gemini copilot git github gitlab production staging development
    phase step chrome xcode english""".split()  # noqa: SIM905
)


def _is_symbol(token: Token) -> bool:
    return token.key == CODE and bool(_IDENTIFIER.fullmatch(token.text) and _NAME_IN_CODE.search(token.text))


def _is_proper_name(token: Token) -> bool:
    return token.key != CODE and token.key not in _NO_PROJECT and bool(_CAPITALISED.fullmatch(token.text))


def _shape(pattern: str) -> Shape:
    regex = Regex(pattern)
    return lambda token: regex.fullmatch(token.key)


INSTRUCTION_WORDS = Lexicon(
    {
        # Shapes
        "WORD": lambda token: token.key[0].isalnum() or token.key in ("<code>", "<link>", "'s"),
        "IN_ED": lambda token: token.key[3:].endswith("ed") and not token.key.endswith("eed"),
        "PAST": "IN_ED, used, made, split, rewrote, took, began, chose, broke, lost, went, got, had, ran, was, were",
        "INFLECTED": lambda token: token.key.endswith(("s", "ed")) and not token.key.endswith("ss"),
        "IN_LY": lambda token: token.key.endswith("ly"),
        "DATE": _shape(_DATE),
        "YEAR": _shape(_YEAR),
        "DAY_OF_YEAR": _shape(_DAY_OF_YEAR),
        "WHEN": "DATE, YEAR, DAY_OF_YEAR, LAST_TIME",
        "LAST_TIME": ", ".join(f"last {time}" for time in f"year quarter month week sprint {_MONTHS}".split()),
        "TALLY": _shape(_TALLY),
        "COUNTER": _shape(r"#\d+|x\d+|\d+x"),
        "ROMAN": _shape(r"[ivx]{1,4}"),
        "ORDINAL": _shape(r"\d+(?:st|nd|rd|th)|second|third|fourth|fifth"),
        "NAME": "CODE, LINK",
        "SYMBOL": _is_symbol,
        "PROPER": _is_proper_name,
        "LINE_NUMBER": _shape(r"~?[0-9]{1,7}(?:-[0-9]{1,7})?"),
        "LINE_LABEL": _shape(r"l[0-9]{1,7}(?:-l?[0-9]{1,7})?"),
        "RELEASE": _shape(r"(?:v|[\^~]|>=)?\d{1,4}(?:\.\d{1,4}){0,2}(?:\.x)?(?:\+|-\d[\d.]*)?"),
        "CHORE": "deploy, format, lint, place, quote, sort, store, tag, treat",  # verbs only where they open an order
        # Counter-examples
        "BAD": "bad, wrong, incorrect, poor, avoid, do not, not, before, instead of, anti-pattern(s), antipattern(s), "
        "counter-example(s), counterexample(s)",
        "CROSS": "❌, ✗, ✘, 🚫",
        "WORDING": "phrase(s), phrasing(s), wording(s), sentences, hedges, lines like, like this, like these",
        "SUCH_AS": "for example, for instance, e.g., such as",
        # Forms
        "FORM": "format, template(s), layout, skeleton, structure, outline, form, shape, example(s), sample",
        # Hedges
        "THE_READER": "you, we, i, agent(s), author(s), contributor(s), developer(s), reviewer(s), maintainer(s), "
        "anyone, claude, pr, commit(s), test(s), change(s), branch(s)",
        "AS_A_RULE": "in general, as a rule, as a general rule",
        "MOSTLY": "HEDGE, AS_A_RULE, generally speaking, in most cases, more or less, more often than not, "
        "most of the time, for the most part",
        "NEARLY": "almost, basically, pretty much, nearly, virtually",
        "IF_POSSIBLE": ", ".join(
            f"{word} {apt}"
            for word in ("if", "when", "whenever", "where", "wherever")
            for apt in ("possible", "at all possible", "practical", "feasible", "you can")
        ),
        "FIRM": "must, shall, always, never",
        "MIGHT": "may, might, could",
        "THINK_OVER": "consider, think about, try to",
        "WANT_TO": "want to, wish to, like to, ought to",
        "RECOMMEND": "recommend+, advise+, encourage+, suggest+",
        "GOOD_IDEA": "best, better, wise, advisable, preferable, a good idea, good practice, a good practice",
        "RULING": "GOOD_IDEA, recommended, preferred, encouraged, mandatory, forbidden, prohibited, discouraged",
        "FORECAST": "arrive, appear, resolve, take, finish, complete, suffice, work, be enough, be fine, be sufficient",
        "FINE": "fine, ok, okay, acceptable, permissible, allowed",
        "IF_YOU_LIKE": "if you wish, if you so wish, if you like, if you want to, if you feel like it, if desired, "
        "at your discretion",
        # Reasons
        "GIVES_REASON": "because, since, as it, as this, as that, why :, reason :, rationale :",
        "WEIGHTY": "important, matter(s), essential, critical, crucial, vital, importance, valuable",
        "RATING": "WEIGHTY, necessary, required, needed, mandatory, best, good, better, right, correct, proper, "
        "rule(s), policy, convention, standard, should, must, say+, way, how, sense, have, expected, recommended, "
        "encouraged",
        "FILLER": "BE, DO, COMMA, it, its, 's, this, that, these, those, they, a, an, the, our, we, you, i, doing, "
        "done, so, to, very, really, extremely, quite, highly, just, simply, considered, practice(s), thing(s), idea, "
        "here, always, lot, of, for, makes, industry, hygiene, engineering, utmost, style, form, habit",
        "CAN_MATTER": "order, case, whitespace, position",
        # Pointers
        "SEE": "see, cf, cf .",
        "CONSULT": "refer to, consult, look at, look in, take a look at, as per, details in, details are in, "
        "rules are in, details can be found in, rules can be found in, described in, documented in, covered in, "
        "explained in, as described in, as documented in, as covered in, as explained in",
        "OPEN": "read, follow, check, per",
        "DOCUMENT": "guide(s), guideline(s), handbook, manual, wiki, doc(s), document(s), documentation, policy, "
        "section, page, readme, runbook, playbook, spec(s), specification, notes, checklist, standard(s), "
        "conventions, above, below",
        "GOES_ON": "IF, before, after, first, then, to, by, which, with, ;, :, —, ., COMMA",
        "DETAILS": "details, info, information, more, guidance, guidelines, instructions, further, the, full",
        "RULES": "rules, policy, conventions, process, do this",
        "DEPTH": "details, detail, info, information, more, further, full",
        "OCCASION": "if, when, before, after, with, without, on",
        "PLAIN_DUTY": "FIRM, do not, use, keep, avoid, prefer",
        "READING_LIST": "see also, reference(s), reading, resources, links, related, documentation, docs, more, "
        "index, where, help, pointers, example(s), guides, background",
        # Stories
        "REPEATED": "reinforced, reiterated, re-emphasized, re-emphasised, reemphasized, reemphasised",
        "ADOPTED": "adopted, introduced, decided, agreed, ratified, enacted, instituted, instated, established, "
        "codified, amended, reinforced, put in place, became policy, became a rule, became the rule",
        "INTRODUCED_IN": "introduced in",
        "IN_FORCE": "adoption date, decision date, decision made, new as of, in force, in effect, in place since, "
        "in place from, mandatory since, enforced since",
        "STAMPED": "added, approved, revised, changed, tightened, effective, took effect, dates from",
        "AS_OF": "on, in, from, as of, since, starting, date",
        "SINCE": "as of, since, starting",
        "AFTER": "after, following, because of",
        "AS_AN_EXAMPLE": "SUCH_AS, look(s) like, assert",
        "THE_RULE": "rule, policy, convention, section, guideline, check, requirement, this, we, team",
        "HAPPENED": "broke, failed, crashed, lost, deleted, wiped, caused, leaked, went down, took, corrupted, "
        "overwrote, dropped, shipped, happened, occurred, decided, agreed, chose, switched, learned, learnt, "
        "discovered",
        "POSTMORTEM": "postmortem, post-mortem",
        "INCIDENT": "POSTMORTEM, incident, outage, breach, retro, retrospective, data loss, downtime, leak, regression",
        "RECORD": "report(s), template(s), response, test(s), suite(s), log(s), list, data, dataset(s), model(s), "
        "fixture(s), drill(s), plan(s), script(s)",
        "PREVENT": "prevent+, avoid+, stop+, guard+ against",
        "RECURRENCE": "recurrence(s), reoccurrence(s)",
        "RECURRENCE_GUARD": "recurrence prevention, recurrence-prevention, recurrence guard, recurrence-guard",
        "THE_SAME": "the same",
        "DIAGNOSIS": "POSTMORTEM, regression test, root cause",
        "RECUR": "recur(s), reoccur(s), recurring, reoccurring, repeating, happen+ again",
        "FAULT": "bug(s), issue(s), problem(s), mistake(s), error(s), failure(s)",
        "SCHEDULED": "reminder(s), calendar(s), iteration, appointment(s)",
        "REMEDY": "how, step(s), action(s), measure(s), fix(s), item(s)",
        "PROPOSE": "add, write, implement, create, propose, recommend, suggest, document",
        "TRIAL": "benchmark+, eval(s), evaluation(s), trial(s), a/b test(s)",
        "SCORED": "scored, won, passed, got, solved, beat, improved, rose, went, achieved, reached, succeeded, "
        "showed, gave",
        "RESULT": "result(s), score(s), tally, run(s)",
        "THRESHOLD": "at least, at most, more than, fewer than, less than, or more, or better, MUST",
        "LIKE": "like, as in, as at, as with, as done in, as done by, as done at, similar to, same as, mirror+, "
        "inspired by, modeled on, modelled on, modeled after, modelled after, borrowed from, taken from, copied from, "
        "adapted from, following, matches, matching, analogous to, in line with, akin to",
        "STYLE": "style, like, inspired",
        "DOES_SO": "does this, does the same",
        # Options
        "OPTION": "option(s), alternative, approach, proposal, variant",
        "OPTION_LABEL": lambda token: _OPTION_LABEL.fullmatch(token.text),
        "ADR": _shape(r"adr-\d+"),
        "DECIDED": "adopted, chose, settled, decided, agreed, rejected, went with, ended up, opted, won, landed on, "
        "ruled out, weighed, weighing, ADR",
        "CHOSEN": "chosen, picked, selected, decision",
        "DEBATE": "review, discussion, debate, meeting, vote, rfc, adr",
        "CONTROL": "press, hold, hit, shortcut, keyboard, cmd, ctrl, shift, mac, menu, dialog, wizard, installer, "
        "button, dropdown, quiz, survey, choice(s), ask the user",
        "CHOOSE": "select(s), choose(s), pick(s), type(s), offer(s), present(s), pass(s), recommend(s)",
        # History sections
        "LOGGED": "change(s), revision(s), version(s), release(s), decision(s), amendment(s), update(s), edit(s), "
        "document(s), rule(s), policy(s), guideline(s)",
        "HISTORY": "history, changelog, change log",
        "EARLIER": "recent, past, previous, earlier",
        "FORMERLY": "used to, originally, previously, formerly",
        "LOG_KEEPING": "each, every, entry(s), unreleased, fragment(s), like this :, example :, format :",
        "STANDING": "generated, derived, planned, scheduled, expected",
        "MANNER": "for, in, by, under, at, with, on, via, using, when, automatically",
        # What is said of a named file
        "NEW_SCOPE": ";, —, –, -, before, without, until, unless, if, but, see, read, using, via, from, with, by, "
        "outside, except, other than, forget, skip, following, per, and run, and edit, and update, and register, "
        "then run, then edit, then update, then register, NEEDS_ITS_OBJECT",
        "TURN_TO": "use, edit, run, call, then",
        "NEEDS_ITS_OBJECT": "bypass, circumvent, disable, weaken, break, duplicate, contradict, violate",
        "GET_RID_OF": "avoid, delete, remove, forbid+, instead of, rather than",
        "CREATE": "create+, generate+, produce+, scaffold+",
        "ADD": "add(s), make(s), touch(s), start(s), write(s), emit(s), output(s)",
        "FILE": "file, folder, directory, module, page, test, script, target",
        "NEW_FILE": "FILE, a, an, the, new, empty, own, your, called, named",
        "SAVE": "write+, save+, output+, emit+, copy+, rename+, move+, export+, download+, dump+, extract+, log+, "
        "compile+, build+, render+, unpack+, unzip+",
        "LAND": "save+, cached, land(s), appear(s), end(s) up, written, output(s), artifact(s), puts, places, "
        "leave(s), persist+, logged, saves, writes, dumps, emits",
        "BRINGS": "brings, bring in, brings in, brought, adds, installs, pulls in, drops, unpacks, fetches, gives you, "
        "you will get, you get, now have, you will have, merges in, copies in, arrive(s) with, come(s) with the merge",
        "DELIVERY": "patch, patches, archive, tarball, zip, bundle, template, scaffold, installer, generator, merge",
        "DELIVER": "apply+, unpack+, unzip+, extract+, cherry-pick+",
        "THAT_STEP": "previous, earlier, last, first, preceding, above",
        "PRODUCT": "plan(s), report(s), result(s), output(s), finding(s), summary(s), progress, state, log(s), "
        "transcript(s), screenshot(s), backup(s), draft(s), trace(s), note(s), checkpoint(s), cache",
        "KEEP": "store+, record+, keep+, put+, track+, collect+, go+",
        "DESTINATION": "storage, output(s), destination, artifact(s), deliverable(s), output file(s), "
        "output folder, output directory, output path, output location, log file, state file, report file, "
        "logs, results, writes, produces, creates, generates",
        "LOOK_FOR": "look for, check for, search for, probe for",
        "LEFT_OVER": "earlier, previous, prior, saved, leftover, last",
        "FUTURE": "planned, roadmap, future, upcoming, todo, to do, proposed, not yet, eventually, next steps, "
        "backlog, coming soon",
        "PLACE": "live, go, move, be, land, sit, split, put, belong, become",
        "WHICHEVER": "particular, specific, whatever, whichever, something, certain, desired, relevant, chosen, given",
        "STAND_IN": "changed, affected, modified, edited, failing, thing, individual, single, target, new, existing, "
        "this, that, any, other, another, the, you, of, to, under, one",
        "UNIT": "file(s), module, package, pkg, component, feature, name, dir, folder, plugin, service",
        "ANY_FILE": "UNIT, test(s), spec, case, script, suite, class, check",
        "WAY_OF_WRITING": "form, style, pattern, format, notation, convention, syntax, alias(s), spelling, case, "
        "kebab-case, snake_case, camelcase, pascalcase",
        "GENERATED": "rewritten, overwritten, regenerated, emitted, generated, auto generated, autogenerated, "
        "created, produced, written by, built, downloaded, ignored, gitignored, git-ignored, untracked, "
        "build output, build artifact",
        "EXISTS": "exist(s), present, available, missing, absent, found, already, there",
        "IF_ANY": "optional, optionally, if any, if there is, if you have, if it has",
        "BE_ABSENT": "be absent, be missing",
        "BRANCH_NAMING": "name+, like, such, prefix+",
        "GONE": "removed, deleted, renamed, moved, replaced, gone, dropped",
        "ELSEWHERE": "no longer, formerly, previously, used to, upstream, user 's, consumer 's, customer 's",
        "TAKEN_FROM": "port of, ported from, fork of, forked from, borrowed from, adapted from, vendored from",
        "OTHER": "other, another, separate, sibling, external, target, downstream, your own, consuming, host, "
        "generated, their",
        "REPOSITORY": "repo, repository",
        "CODEBASE": "REPOSITORY, project, codebase, source(s), tree, checkout, library, sdk, fork, monorepo",
        "OWNS": "change+, own+, maintain+, move+, rename+, keeps, ships, publishes, defines, stores",
        # What a file is said to hold
        "CONSTRUCT": "function(s), method(s), class(s), struct(s), type(s), interface(s), enum(s), trait(s), "
        "constant(s), helper(s), hook(s), component(s), macro(s), fixture(s), decorator(s), variable(s), table, map, "
        "call",
        "DEFINED": "defined, declared, implemented, exported, found, located, live(s), called",
        "DEFINES": "defines, declares, implements, exports, exposes, provides, holds, contains, has, calls",
        "RELY_ON": "use+, reuse+, call+, see, read, check, edit, update, change, extend+, follow, import+, prefer, "
        "pass+, run+, invoke+, NEEDS_ITS_OBJECT",
        # Versions
        "AT_LEAST": "at least, minimum, min, minimum supported, > =",
        "AND_LATER": "+, or later, or newer, or higher, or above, or greater, and later, and newer, and above, and up",
        "AFTER_A_RELEASE": "lts, installed, only, app, application, project, monorepo, service, library, toolchain",
        "RUNS_ON": "NEED, use+, target+, support+, install, have, pin+, pinned to, run+ on, built on, based on, "
        "written in, declares, specifies, says, sets, asks for",
        "OTHER_RELEASE": "migrate+, migration(s), upgrade+, downgrade+, drop+, deprecate+, legacy, old, older, "
        "earlier, below, FORMERLY, FUTURE, ELSEWHERE, since, until, troubleshooting, compatibility, compatible, "
        "unsupported, break+, fail+, bug(s), added, introduced, removed, fixture(s), before",
        "SENDS_TO": "read, see, follow, consult, refer to, run, edit, update, check, described in, documented in, "
        "defined in, listed in, explained in, live(s) in, is in, are in",
    },
    extends=GRAMMAR,
)
