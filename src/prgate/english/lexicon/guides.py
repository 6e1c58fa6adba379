"""The words of contributing guides."""

from prgate.english.lexicon import Lexicon
from prgate.english.lexicon.grammar import GRAMMAR
from prgate.english.tokens import Token


def _is_ai_compound(token: Token) -> bool:
    """`AI/LLM` or `LLM-based`."""
    return token.key.startswith(("ai/", "ai-", "llm/", "llm-", "llms/"))


GUIDES = Lexicon(
    {
        # What a rule is about, and whom it is for
        "WORK": "pr, change(s), contribution(s), patch(s), submission(s), diff(s), changeset(s), work",
        "COMMIT": "commit(s)",
        "PART": "title(s), description(s), body, message(s), subject(s), size, name(s), template(s)",
        "FOLLOWS_CUSTOM": "WORK, COMMIT, title(s), message(s), contributors, you, feature(s), functionality, we, "
        "project, repository, repo",
        "OTHER_PEOPLE": "maintainer(s), reviewer(s), committer(s), owner(s), bot(s), some, most, many",
        "SEND": "send+, submit+, open+, contribute+, propose+, create+, make+, raise+",
        "CHECKLIST": "checklist, make sure, ensure, check that, requirements, rules, criteria, before you submit, "
        "before submitting, before you open, before opening",
        "TIPS": "tips, hints, advice, best practices, recommendations, optional",
        "FOR_MAINTAINERS": "for maintainers, for committers, for reviewers, maintainer guide, maintainer notes, "
        "maintainers only, releasing, release process, a release, a new release",
        "SQUASH": "squash+, squash-merge+, squash-and-merge",
        # Classes of change
        "TYPO": "typo(s), spelling, grammar, grammatical, typographical",
        "TRANSLATION": "translation(s), translate+, localization(s), localisation(s), i18n, l10n",
        "SECURITY": "security, vulnerability(s)",
        "DOCS": "doc(s), documentation, readme, tutorial(s)",
        "BREAKING": "breaking, incompatible, backward-incompatible, backwards-incompatible, break+ compatibility",
        "DEPENDENCY": "dependency(s)",
        "BUMP": "bump+, upgrade+, update+",
        "STYLE": "cosmetic, whitespace, white-space, formatting, reformat(s), reformatting, stylistic, style, lint+",
        "REFACTOR": "refactor+, refactorings, cleanup(s), clean-up(s), rewrite(s), restructure+",
        "PERFORMANCE": "performance, optimization(s), optimisation(s), speedup(s), speed-up(s)",
        "TESTS": "test(s), testing, test(s) coverage, test cases",
        "CI": "ci, continuous integration",
        "FEATURE": "feature(s), enhancement(s), functionality, capability(s), new api(s), new public api(s)",
        "FIX": "bug(s), bugfix(s), bug-fix(s), fix(s), fixing, regression(s), crash(s)",
        "NON_TRIVIAL": "non-trivial, nontrivial, non trivial, not trivial, non-obvious, not obvious, "
        "not straightforward",
        "LARGE": "large, larger, large-scale, big, bigger, major, significant, substantial, substantive, sizable, "
        "sizeable, huge, massive, complex, extensive, sweeping, architectural",
        "SMALL": "small, smaller, minor, trivial, tiny, simple, obvious, quick, one-line, one-liner(s)",
        "NEW": "new, add+, additional, more, further, extra, introduce+",
        "NOT_A_CHANGE": "report+, request(s), idea(s), suggestion(s), feedback, question(s), issue(s), donation(s)",
        "FILLER": "DETERMINER, PREPOSITION, JOINER, ADVERB, AUXILIARY, PRONOUN, SIGN, WHICH, WORK, NEW, SEND, us, "
        "them, purely, pure, solely, mere, merely, mostly, primarily, other, changing, code, improvement(s), improve+, "
        "update+, fix+, correction(s), kind(s), type(s), sort(s), form(s), related, existing, project, repository, "
        "repo, support, currently, time, moment, present, right, unsolicited, drive-by, such, especially, very, "
        "implement+, touch+, modify+, edit(s), anymore, better, etc, area(s), well, either, anything, something",
        "NARROWS_NOTHING": "FILLER, external, outside, community, incoming, future, planned, intended, merge+, source, "
        "contributor(s), github, gitlab, single, individual, one, most, good, actual, own, third-party, max, maximum, "
        "want+, wish+, like, plan+, start+, write+, ready, working, no, not, never, 's",
        "EXCEPT": "except, except for, unless, other than, all but, apart from, aside from, beyond, besides, "
        "more than a, bigger than a, larger than a, that is not a",
        "THE_REST": "other changes, other contributions, other pr, else",
        "POINTS_BACK": "such, these, those, they, it, this, that, others, larger, ones, following",
        "ALTER": "change+, modify+, touch+, alter+, remove+, rename+, affect+",
        # What is welcome
        "TAKE": "receive+, accept+, take+, merge+, want+, welcome+, review+, consider+, allow+, permit+, unwelcome, "
        "unacceptable",
        "TURN_DOWN": "reject+, decline+, refuse+, close+, ban+, forbid+, prohibit+, turn+ down",
        "SEEK": "look+ for, interested in, open to, love+, appreciate+, need+ help with, valued, encouraged",
        "OUT_OF_SCOPE": "out of scope, out-of-scope, off-topic, off topic, non-goals, unwanted",
        "FROZEN": "feature-complete, feature complete, feature-frozen, maintenance mode, feature freeze, "
        "maintenance only",
        "FOCUS": "focus, focusing, priorities, in scope, in-scope, areas of interest",
        "WAYS_TO_HELP": "great way, good way, way(s) to contribute, way(s) to help, you can contribute, you can help, "
        "help wanted, types of contribution(s), kinds of contribution(s), good pr, good contributions, "
        "ideal contributions, ideal issues",
        "FOR_NOW": "at this time, at the moment, at present, right now, for now, currently, anymore, here",
        "FROM_OUTSIDE": "external, outside, community, unsolicited",
        "NAMES_NO_KIND": "you, your, we, some, certain, same, per, following",
        "AROUND_A_WELCOME": "TAKE, SEEK, SEND, FOCUS, PRONOUN, PREPOSITION, AUXILIARY, BREAK, include, us, your",
        "PROVISO": "IF, without, until, before, otherwise, once, during",
        "WITHOUT_ADO": "review, comment, notice, warning, further, exception, recourse, explanation",
        # An issue first
        "THREAD": "issue(s), discussion(s), rfc(s), proposal(s), ticket(s), feature request, design doc, "
        "design document",
        "OF_A_THREAD": "template(s), tracker, label(s), title(s), form(s)",
        "OPEN": "open+, create+, file+, raise+, submit+, start+, log+, write+, post+, initiate+, pitch+, float+",
        "TALK": "discuss+, coordinate+ with, talk+ to, talk+ with, check+ with us, check+ in with, check+ with a, "
        "check+ with the, reach+ out, get+ in touch, ask+ us, ask+ first, ask+ a maintainer, ask+ the maintainers, "
        "propose",
        "AGREED": "discussed, proposed, agreed",
        "AGREEMENT": "approval, approved, agreement, buy-in, go-ahead, consensus",
        "BEFOREHAND": "first, before, beforehand, prior, in advance, ahead of, upfront, up front, until",
        "TIE": "reference+, link+, tied, associate+, have, has, accompany+, address+, close, closes, resolve+, fix, "
        "relate+, correspond+, cite+, mention+, include+, point+, refer+, implement+, precede+, start+, begin+, "
        "documented, motivated, track+, backed, connect+, go+ through, need+, require+, expect+",
        "REPORT": "report+, propose+",
        "COME_ACROSS": "find+, encounter+, notice+, discover+, run+ into",
        "SEARCH": "search+, look+, check+ for, check+ whether, check+ if, duplicate(s)",
        "STRAIGHT": "straight, directly, right away, just, go ahead, exempt, exception, skip",
        # Size
        "CAP": "at most, up to, max, maximum, limit+, cap, capped, ≤, or less, or fewer",
        "UNDER": "under, below, within, less than, fewer than, smaller than, shorter than",
        "OVER": "over, above, beyond, exceed+, more than, larger than, bigger than, longer than, greater than",
        "SIZED": "WORK, anything, changed lines, additions, insertions, deletions",
        "ALSO_SIZED": "function(s), method(s), class(s), module(s), file(s), comment(s), message(s), description(s), "
        "snippet(s), sample(s), example(s), log(s)",
        "SPLIT": "split+, break+, divide+",
        "NOT_COUNTING": "exclude+, not count+, ignore+, except, apart from, aside from, other than, non-test",
        # Titles and commit messages
        "TITLE": "title(s), titled, pr name(s), name your pr, subject of a pr, subject of the pr",
        "CONVENTIONAL": "conventional commit(s), conventional-commit(s), semantic commit(s), semantic pr, "
        "semantic title(s), angular commit, angular convention, commitlint",
        "AREA": "component, area, module, package, pkg, scope, subsystem, crate",
        "LEAD": "start+, begin+, prefix+, prefixed",
        "FORMAT": "format, convention(s), style, pattern, guidelines",
        "FOLLOW": "follow+, use+, conform+, adhere+, match+, adopt+, enforce+, check+, validate+, lint+, consist+, "
        "look+",
        "READ_MORE": "see, read, review, learn, refer, notice",
        # Sign-off
        "SIGN_OFF": "signed-off-by, sign-off(s), signoff(s), signed-off, sign+ off, dco, certificate of origin, "
        "commit -s, --signoff",
        # AI
        "AI_COMPOUND": _is_ai_compound,
        "AI": "AI_COMPOUND, ai, a.i, genai, llm(s), language model(s), artificial intelligence, chatgpt, copilot, "
        "claude, coding agent(s), coding assistant(s), machine generated, generative tool(s)",
        "MADE": "generated, written, assisted, authored, produced, created, made",
        "DISCLOSE": "disclose+, disclosure, declare+, say+ so, tell us, let us know, transparent, honest, upfront",
        "MENTION": "say+, state+, mention+, note+, indicate+, name+, acknowledged, flag+, mark+, label+, labelled, "
        "identify+",
        "CO_AUTHOR": "co-author(s), coauthor(s), co-authored-by",
        "TRAILER": "trailer(s), assisted-by, generated-by, co-authored-by, commit message(s)",
        "CARELESS": "agentic, in place of, bots, amounts, sole, its own, unreviewed, untested, unverified, unchecked, "
        "unsupervised, undisclosed, unlabeled, unlabelled, low-quality, low-effort, low quality, low effort, slop, "
        "spam, visibly, obvious, obviously, clearly, blindly, autonomous, autonomously, verbatim, raw, bulk",
        "NOT_THE_CHANGE": "file(s), media, image(s), art, comment(s), reviews, reply(s), response(s), description(s), "
        "summary(s), issue(s), report(s), translation(s), train+, excuse, substitute, secret(s), answer+, "
        "discussion(s)",
        "BY_DEGREE": "entirely, fully, wholly, purely, solely, primarily, mostly, largely, substantially",
        # The description
        "DESCRIPTION": "description(s), explanation, summary, pr body",
        "EMPTY": "empty, blank, missing",
        "EXPLAIN": "describe+, explain+, say+, state+, tell+, summarize+, summarise+",
        "BRING": "add+, include+, write+, provide+, give+, fill+, update+, contain+, carry+, need+, require+, have, "
        "has, come+ with, ship+ with, covered, accompanied",
        "OTHER_TEXT": "COMMIT, THREAD, changelog, report+, bug reports, comment(s), docstring(s)",
        # Demands that are never a breach
        "CHANGELOG": "changelog, changelog.md, changelog.rst, change log, changes.md, changes.rst, news.md, news.rst, "
        "news entry, news fragment, news file, release note(s), release-note(s), changeset",
        "RECORD": "BRING, note+, record+, document+, describe+, list+, mention+",
        "CHORE": "run, update, sign, include, attach, add, rebase, squash",
    },
    extends=GRAMMAR,
)
