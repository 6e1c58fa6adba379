"""The words in which a description reports a change."""

from prgate.english.lexicon import Lexicon
from prgate.english.lexicon.grammar import GRAMMAR

_VERBS = {
    "ADD": "add+, create+, introduce+, write+, define+, append+, backfill+, set+ up, generate+ a, cover+ it with",
    "IMPLEMENT": "implement+, expose+, gain+",
    "INCLUDE": "include+, contain+, provide+, supply+, carry+, ship+, ship+ with, come+ with, bring+, bring+ in, "
    "pull+ in, accompany+",
    "CHANGE": "update+, change+, modify+, edit+, adjust+, extend+, expand+, rewrite+, revise+, refresh+, rework+, "
    "refactor+, tweak+, amend+, improve+, touch+, adapt+, regenerate+, tighten+, strengthen+, clarify+, reword+, "
    "polish+, overhaul+, restructure+, simplify+, enhance+, broaden+, augment+, raise+, increase+, switch+, migrate+, "
    "convert+",
    "FIX": "fix+, correct+, make+",
    "DOCUMENT": "document+, describe+, explain+, note+, mention+, record+",
    "REMOVE": "remove+, delete+, drop+, retire+, get+ rid of, rip+ out, gone",
    "REPLACE": "replace+, swap+, eliminate+",
    "RENAME": "rename+, called, named",
    "MOVE": "move+, relocate+, extract+, split+",
    "BUMP": "bump+, upgrade+, downgrade+, pin+",
    "EDIT": "ADD, IMPLEMENT, INCLUDE, CHANGE, FIX, DOCUMENT, REMOVE, REPLACE, RENAME, MOVE, BUMP",
    # In the passive these tell how things are, and not what changed: "the limit is defined in `config.py`".
    "STATE": "defined, implemented, exposed, provided, documented, described, explained, mentioned, written, called, "
    "named, generated",
    "DOES_ITS_JOB": "cover+, verify+, exercise+, guard+, assert+, pin+, confirm+, ensure+, prove+, reproduce+, check+, "
    "validate+, hold+, add+, create+, backfill+, provide+, handle+",
    "NOW_SAYS": "has, have, list+, DOCUMENT, cover+, include+, show+, say+, reflect+",
    "BACKED": "covered, verified, tested, guarded, pinned, exercised, backed, validated",
    "TAKE_BACK": "revert+, undo+, abandon+, discard+, restore+, REMOVE, back+, roll+, take+, put+",
    "READER_VERB": "run, rerun, re-run, open, click, restart, install, observe, verify, confirm, see, notice, visit, "
    "navigate, launch, start, go, try, reload, rebuild, clone, checkout, execute, watch, expect, choose, select",
}
_THINGS = {
    "TESTS": "test(s), testcase(s), unittest(s), unit-test(s), doctest(s), pytest case(s), regression case(s), "
    "regression coverage, unit coverage, integration coverage, e2e coverage, regression spec(s), existing specs, "
    "new specs, request specs, model specs, system specs, unit specs",
    "TESTS_PART": "case(s), coverage, suite(s), file(s), fixture(s), assertions, expectations, scenarios",
    "DOCS": "doc(s), documentation, docstring(s), javadoc(s), jsdoc, godoc, rustdoc, kdoc, manpage, man page, guide, "
    "api reference, user manual",
    "README": "readme(s)",
    "TEXT_PART": "page(s), section(s), entry(s), comment(s), note(s), example(s), paragraph(s), line, table, file, "
    "instructions, fragment(s), item, mention, explanation",
    "CHANGELOG": "changelog(s), change log, changeset, newsfragment, news fragment, news entry, release note(s)",
    "MIGRATION": "migration(s), alembic revision",
    "MIGRATION_PART": "file(s), script(s)",
    "CI": "ci, ci/cd, gha, circleci, jenkins, jenkinsfile, travis, buildkite, gitlab-ci, github action(s), "
    "github workflow(s), actions workflow, azure pipeline(s), gitlab pipeline, release workflow, publish workflow, "
    "lint workflow, test workflow, nightly workflow, build workflow",
    "CI_PART": "workflow(s), job(s), pipeline(s), config, configuration, step(s), matrix, stage, file, yaml, check, "
    "timeout, runner",
    "SYMBOL": "function(s), method(s), class(s), flag(s), option(s), constant(s), const, field(s), parameter(s), "
    "param, argument(s), arg, helper(s), variable(s), var, property(s), prop(s), setting(s), struct, enum, interface, "
    "trait, type, macro, attribute, key, alias, hook, decorator, subcommand, command, switch, variant, exception, "
    "annotation, component, utility, accessor, getter(s), setter, kwarg, callback, fixture, dataclass, wrapper, shim, "
    "protocol, typedef, util, member, builder, factory",
    "DEPENDENCY": "dependency(s), dep(s), dev-dependency(s), devdependency(s), gem(s)",
    "PACKAGE": "DEPENDENCY, crate(s), package(s), library",
    "PACKAGE_LIMIT": "minimum, required, pinned",
    "PACKAGE_MODIFIER": "MODIFIER, PACKAGE, PACKAGE_LIMIT, unused, dev, development, direct, runtime, test, build, "
    "peer, version(s), external, third-party, transitive, circular, unnecessary, hard, explicit, implicit, other, "
    "more, extra, npm, python, go, rust, project, release, timeout, default, limit, threshold, schema, api, protocol, "
    "vulnerable, outdated, lightweight, helper, shared, internal, core, common, client, standalone, few, various, "
    "remaining",
    "FILE": "file(s), module, page, workflow, helper(s), utility, component, guide",
    "THING": "SYMBOL, PACKAGE, FILE, script, config, header, template, test(s)",
    "EDITS": "change(s), edit(s), tweak(s), adjustment(s), update(s), additions, improvements",
    "MISTAKE": "typo(s), link(s), wording, spelling, grammar, example(s), formatting, same",
    # These are added to a place, or removed from it, with no edit there.
    "POINTER": "link(s), reference(s), pointer, path, call(s), import(s), access, fallback, shortcut, symlink",
    "SYMPTOM": "warning(s), race, noise, error(s), failure(s), flakiness, bug, crash, leak",
    "CONTAINER": "wheel(s), sdist, tarball, archive, distribution, bundle, artifact(s), published, packaged, metadata, "
    "index, registry, list, backlog, roadmap",
    "QUANTITY": "couple of, number of, set of, suite of, handful of, bunch of, pair of, lot(s) of, series of, batch of",
    "MODIFIER": "DETERMINER, NUMBER, new, old, legacy, dead, obsolete, stale, private, public, optional, redundant, "
    "missing, existing, duplicate, separate, small, simple",
    "NOT_OURS": "NEGATION, your, online, external, internal, hosted, upstream, fewer, throwaway, scratch, quick, "
    "debug, temporary",
}
_STANCE = {
    "AUTHOR": "i, we",
    "THIS_CHANGE": "pr, cl, change(s), changeset, patch, commit, branch, diff, fix, implementation, solution",
    "TO_READER": "please, just, simply, MAKE_SURE",
    "NOT_NOW": "previously, originally, initially, already, earlier, recently, later, eventually, temporarily, ago, "
    "yesterday, tomorrow, at first, back when, a while back, at some point, ahead of time, last week, last month, "
    "last year, last release, last sprint, usually, always, typically, normally",
    "NOT_HERE": "upstream, elsewhere, separately, locally, manually, by hand, below, on main, on master, in main",
    "OTHER": "another, other, separate, next, previous, earlier, later, future, parent, base, sibling, companion, "
    "last, first, original, their, follow-up",
    "WORK": "pr, change, commit, branch, feature, release, repo, repository, project",
    "OTHER_PLACE": "follow-up, followup, follow up, repo, repository, wiki, confluence, notion, commit",
    "OCCASION": "automatically, on each, on every, for each, for every, every time, each time, on demand, at startup, "
    "on startup, on start-up, at runtime, at run time, at build, on exit, on save, on first, on success, on failure, "
    "on release, at release, on merge, during, before, after, once, atomically",
    "CROSS": "❌, ✗, ✘, ✖, ❎, 🚫, ☐, ⬜",
    "REFUSAL": "CROSS, no, none, nope, n, n/a, n.a, na, false, todo, tbd",
    "NOT_DONE": "n/a, n.a, tbd, not yet, not applicable, not needed, not required, not necessary, none needed, "
    "not included, not committed, not pushed, not part of, out of scope, uncommitted",
    "UNTOUCHED": "NEGATION, unchanged, untouched, existing, same, kept, left",
    "TO_TRY_IT": "to check, to force, to find, to confirm, to debug, to reproduce, and saw",
    "BOX_HEDGE": "IF, IF_APT, where, optional, skipped, only, or",
}
_SCOPE = {
    "SCOPE_FRAME": "this, the, these, it, a, an, BE, HAVE, DO, AUTHOR, THIS_CHANGE, TOUCH, there, all, any, update+, "
    "make+, INCLUDE, add+, introduce+, to, in, of, by, at, here, file(s), and, or, /, everything, involved, also",
    "TOUCH": "change+, touch+, affect+, modify+, edit+",
    "ONLY_DOCS": "doc(s), documentation, readme, markdown, comment(s)",
    "ONLY_TESTS": "test(s), test code, test suite",
    "PRODUCT_CODE": "code, production code, source code, product code, application code, library code, non-test code",
    "PACKAGES": "dependency(s), deps, packages, crates, libraries, gems",
    "FRESH": "new, additional, extra, add+, introduce+",
    "DEPENDENCY_FRAME": "third-party, external, require+, need+, pull+, npm, unchanged",
    "ONLY": "only, purely, pure, solely, exclusively, strictly, limited, confined, restricted, just, entirely, "
    "nothing but, nothing outside, nothing other than",
}
_LITERAL = {
    "USE": "use+, call+, invoke+, implement+, extend+, require+, pass+, return+, set+, run+, read+, import+, wrap+, "
    "via, with, through, check+",
    # What follows one of these is a model, an alternative or a result, and need not be in the diff.
    "BESIDE": "like, as in, same as, similar, similarly, match+, mirror+, follow+, consistent, existing, instead of, "
    "rather than, such as, e.g., i.e., example, etc, per, according, based on, compatible, align+, than, WITHOUT, "
    "not, no, previously, formerly, see, when, error(s), warning(s), issue, failure(s), exception, caused, exclude+, "
    "except, raised by, provided by, thrown by, used by",
    "SHOW": "show+, display+, read+, say+, print+, render+, label+, detect+, match+, log+, title+, call+, name+",
    "TEXT": "note, section, label, text, message, title, heading, string, caption, tooltip, placeholder, button, "
    "badge, link, tab",
    "KEEP": "keep+, maintain+, preserve+, retain+, leave+, remain+, continue+, stay+",
    "TRY_OUT": "verify+, confirm+, test+, check+, validate+, run+, ensure+, review+, investigate+, analyze+, try+, "
    "measure+, flag+, help+, prevent+, avoid+, assert+, identify+, find+, notice+, see+, reproduce+, close+, "
    "resolve+, address+, request+, install+, build+",
    "UNDO": "revert+, undo+, restore+",
    "TODO": "todo(s), fixme, todo comment(s), todo note(s)",
    "LOGGING": "logging, log statement(s), log line(s), log message(s), console log(s), debug log(s), debug output, "
    "print statement(s), logs",
    "IMPORTS": "import(s), import statement(s)",
    "ERROR_HANDLING": "error handling, exception handling, try/catch, try-catch, try/except",
    "COMMENTS": "comment(s)",
    "CACHING": "memoization, memoisation, caching",
    "RETRY": "retry, retries, retry logic",
    "TIMEOUT": "timeout(s)",
    "ASSERTIONS": "assertion(s)",
    "COUNTED_TESTS": "test(s), test case(s), test method(s), test function(s)",
    "NOT_PRODUCT": "TESTS, DOCS, README, CI, CHANGELOG, TEXT_PART, MISTAKE, testing, spec(s), coverage, flaky, "
    "flakiness, flake, snapshot(s), fixture(s), lint, e2e, docs site, document+, markdown, tutorial, website, blog, "
    "post, analysis, plan, template, license, contributing, instructions, guidelines, flakyness, mypy, example(s), "
    "repro, reproduction, reproduce+, benchmark(s), test-case",
}
_HEADINGS = {
    "ELSEWHERE_HEADING": "follow-up(s), followup(s), follow up, future, next, later, todo(s), to do, to-do, "
    "remaining, out of scope, not, non-goal(s), deferred, left, planned, roadmap, alternative(s), rejected, "
    "considered, tried, options, option a, option b, option 1, option 2, ideas, reproduce, reproduction, reproducing, "
    "repro, steps, usage, how to, to try, to use, try it, example(s), migration guide, migrating, upgrading, "
    "upgrade guide, upgrade notes, to upgrade, to migrate, related, upstream, original, prompt, before, after merge, "
    "after merging, post-merge, known, limitation(s), rollout, rollback, roll back, deployment, action required, you, "
    "your, users, reviewers, workaround(s), previous, previously, earlier, already, prior, history, could, would, "
    "should, will, must, need+, suggest+, suggestion(s), recommend+, recommendation(s), open questions, companion, "
    "separate, stacked, depends on, acceptance criteria, requirements, plan, downstream, callers, consumers, "
    "operators, admins, instructions, commits, revert+, abandoned, discarded, other pr, once, still, pending, "
    "possible, phase, series, pr 2, pr 3, part 2, part 3, ask+, ways, choose, pick, please, expected",
    "BACKGROUND_HEADING": "motivation, background, context, problem(s), why, cause, issue, bug, current, currently, "
    "symptom(s)",
    "RELEASE_HEADING": "release note(s), changelog, change log, last release, this release, new version",
    "TASKS_HEADING": "checklist, tasks, how to, to test, to verify, to validate, steps",
    "CONDITION_HEADING": "if, when, applicable, optional",
    "TRIAL_HEADING": "testing, tested, test plan, verify+, verification, validate+, validation, qa, manual, manually, "
    "to test, i test, checked, evidence",
    "BEHAVIOUR_HEADING": "how it works, behavior(s), behaviour(s), flow, features, what it does, algorithm, runtime",
    "CHANGES_HEADING": "change+, modify+, modification(s), this pr, this patch, this commit, summary, included, "
    "is new, files, added, updated, AUTHOR, also, solution, fix(s), implementation, specifically, details, "
    "description, highlights, what, tests, docs, documentation, additionally, misc, miscellaneous, cleanup",
    "LIST_HEADING": "changes, changed, modified, modification(s), included, touched, added, new files, updated",
    "NO_LIST_HEADING": "no, unchanged, affected, relevant, breaking, review+, api",
    "PART_HEADING": "breaking, user-facing, api, commit, CODE",
    "GENERAL_LABEL": "note, risk, scope, impact, low, summary, type",
}

CLAIMS = Lexicon(
    {
        **_VERBS,
        **_THINGS,
        **_STANCE,
        **_SCOPE,
        **_LITERAL,
        **_HEADINGS,
        # A description with none of these, and no ticked box, claims nothing.
        "CUE": "EDIT, BACKED, ONLY, SHOW, USE, UNDO, KEEP, CODE, DIGITS, VERSION, LINK, QUOTE, new, no, none, zero, "
        "not, without, now, unchanged, gets, files, depend+, resolve+, close+, one-line, single-line, 1-line",
        "QUOTE": '"',
    },
    extends=GRAMMAR,
)
