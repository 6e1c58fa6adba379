"""The words in which a description owns up to a notable change, or to making none."""

from prgate.english.lexicon import Lexicon
from prgate.english.lexicon.claims import CLAIMS

_DOINGS = {
    "GONE": "REMOVE, REPLACE, MOVE, rename+, removal, deletion, obsolete, redundant, unused, dead, consolidate+, "
    "merge+, rewrite+, prune+, revert+, refactor+, simplify+, clean+, cleanup, clean-up, fold+, deduplicate+, "
    "combine+, supersede+, no longer, instead of, in favor of, in favour of, migrate+, convert+, inline+, strip+, "
    "reorganize+, restructure+, streamline+, unify+, trim+, deprecate+, switch+, centralize+",
    "OFF": "skip+, disable+, ignore+, xfail, xfailed, quarantine+, off, flaky, flakiness, mute+, pending, "
    "expected failure(s), expected to fail, comment+ out, commented-out",
    "SILENCE": "suppress+, suppression(s), silence+, disable+, ignore+, off, relax+, loosen+, bypass+, pragma(s)",
    "LOOSEN": "GONE, OFF, relax+, loosen+, weaken+, reduce+, fewer",
    "LESS": "REMOVE, REPLACE, OFF, removal, consolidate+, merge+, simplify+, combine+, streamline+, trim+, cleanup, "
    "clean+ up, no longer, instead of, stop+, switch+, migrate+, revert+, non-blocking, optional, to fail, non-fatal",
    "TAKE_ON": "ADD, INCLUDE, install+, require+, use+, declare+, switch+, REPLACE, MOVE, new, missing, extra",
    # Denying one of these denies the change. Denying another verb tells of a fault: "CI did not run".
    "MAKES_CHANGE": "EDIT, TOUCH, NEED, BE, HAVE, OFF, SILENCE, TAKE_ON",
    "LEFT_ALONE": "unchanged, untouched, unaffected",
    "RAISE": "BUMP, update+, increment+, raise+, set+, change+, go+, move+, prepare+, new, next",
    # What is said of CI, or of a build, by one who has only watched it run.
    "OUTCOME": "pass+, green, succeed+, successfully, verify+, wait+, rely+, confirm+, tested, validated",
}
_THINGS = {
    "ANY_TEST": "TESTS, spec(s), suite(s), case(s), coverage, testing",
    "ASSERTION": "assertion(s), assert(s), expectation(s)",
    "SCHEMA_CHANGE": "migrate+, migration(s), schema(s), alembic, flyway, liquibase, column(s), backfill+, ddl, "
    "database table(s), db table(s), new table(s), database index, foreign key(s)",
    "TABLE": "table(s), index, indexes",
    "WORKFLOW": "workflow(s), pipeline(s), gha, github action(s), gh action(s), continuous integration, jenkins, "
    "jenkinsfile, circleci, travis, buildkite, gitlab-ci, matrix, runner(s), ci/cd",
    "CI_NAME": "ci, cd, job(s)",
    "CI_TOOL": "script(s), helper(s), command(s), environment(s)",
    "AGENT": "agent(s), assistant(s), ai, llm(s), claude, copilot, cursor, gemini, windsurf, cline, codex, contributor",
    "WRITING": "doc(s), documentation, document+, readme, guide(s), page(s), note(s), post, article, tutorial, "
    "analysis, plan, proposal, report, template, instructions, changelog, changeset, markdown, write-up, rfc, adr",
    "GUIDANCE": "rule(s), guidance, guideline(s), guide, doc(s), documentation, note(s), prompt(s), file(s), memory, "
    "config, configuration, command(s), convention(s)",
    "INSTRUCTIONS": "instruction(s), skill(s), slash command(s), subagent(s), cursorrules",
    "POLICY": "prgate, pr gate, policy",
    "LICENCE": "licence+, license+, relicence+, relicense+, copyright, copying, mit, apache 2, apache 2.0, apache-2.0, "
    "gpl, gplv2, gplv3, gpl-2.0, gpl-3.0, agpl, agpl-3.0, lgpl, mpl, mpl-2.0, bsd, bsd-2-clause, bsd-3-clause, "
    "busl, sspl",
    "LOCK": "lockfile(s), lock file(s), lock-file(s), relock+, locked, DEPENDENCY, BUMP, vulnerability(s), advisory, "
    "package version(s)",
    "OWN_VERSION": "version(s)",
    "RELEASE": "release+, publish+, version bump(s), versioning",
    "TOOLCHAIN": "toolchain(s), compiler, tsconfig, msrv, sdk, base image(s), docker image(s), dockerfile(s), "
    "target framework(s), package manager, edition",
    "RUNTIME": "node, node.js, python, go, rust, java, jdk, ruby, scala, .net, net",
    "BUILD": "RUNTIME, build, typescript, ts, docker, module, minimum",
    "SETTING": "config(s), configuration(s), setting(s), option(s), version(s), resolution, target(s)",
    "CONFLICT": "conflict marker(s), merge marker(s)",
    "BY_PRODUCT": "script(s), demo(s), example(s), reproduction, reproducer, repro",
    "CLUTTER": "file(s), module(s), script(s), folder(s), directory(s), unused, dead, obsolete, legacy, old, stale",
    "LISTED": "changed, modified, touched, edited, updated, affected",
}
_EMPTINESS = {
    "ANY_EDIT": "EDITS, modification(s), fix(s), action, work, commit(s), file(s), code, diff",
    "OF_ANY_SORT": "code, file, source, actual, real",
    "CALLED_FOR": "NEED, make+, CHANGE, FIX, TOUCH, commit+, do+, BE",
    "THIS_PR": "pr, commit, diff, branch",
    "ON_PURPOSE": "intentionally, deliberately, purposely, on purpose",
}

OMISSIONS = Lexicon({**_DOINGS, **_THINGS, **_EMPTINESS}, extends=CLAIMS)
