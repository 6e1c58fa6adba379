"""Omissions about files that govern the project: migrations, CI, agent instructions, prgate's policy, the licence."""

from collections.abc import Iterator

from prgate.changes.facts import DiffFacts
from prgate.changes.kinds import FileKind
from prgate.changes.project_settings import changes_licence_terms, changes_policy_table
from prgate.english.lexicon.omissions import OMISSIONS
from prgate.english.patterns import Pattern
from prgate.english.sentences import Sentence
from prgate.features.check.rules.omissions.omission_kind import Finder, Notable, omission_kind, together
from prgate.features.check.rules.omissions.told import Told, name_parts, words_in

_FOR_AGENTS = Pattern(OMISSIONS, "AGENT 's? _? GUIDANCE", "the agent's coding rules")
_GUIDANCE_FOR = Pattern(OMISSIONS, "GUIDANCE for _? AGENT", "guidance for coding agents")
_TELLS = Pattern(OMISSIONS, "tell|tells|told|ask|asks|remind|reminds _? _? AGENT", "tells Claude")
_IS_TOLD = Pattern(OMISSIONS, "AGENT BE? now? MUST|may|now|told|asked", "Copilot may now push")
_FOR_CI = Pattern(OMISSIONS, "CI_NAME !PREPOSITION _? CI_TOOL", "a CI test script")
_SHORTEST_SHARED_WORD = 5


def _files_of(kind: FileKind) -> Finder:
    return lambda facts, told: together(f.path for f in facts.own_files(kind) if not f.path.endswith("README.md"))


def _is_subject(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """A PR of little else, whose description shares a word with the changed lines, is about these files."""
    if facts.changes_code or facts.tests_changed or len(change.paths) * 2 < len(facts.diff.files):
        return False
    paths = set(change.paths)
    lines = (line for file in facts.diff.files if file.path in paths for line in file.added() + file.removed())
    return any(len(word) >= _SHORTEST_SHARED_WORD and told.names(word) for line in lines for word in name_parts(line))


@omission_kind(find=_files_of("migration"), does="migrates the database in {paths}")
def migration(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """A script that changes a database.

    Diff:     db/migrate/1_add.rb: => add_column
    Says:     This adds a column.
    Does not: No migration is needed.
    Does not: Migrations: none.
    Does not: The schema is unchanged.
    Does not: Database updates happen in one transaction.
    """
    return told.says("SCHEMA_CHANGE") or told.says("ADD", "TABLE") or told.names_file(change.paths)


def _speaks_of_ci(sentence: Sentence) -> bool:
    """Not in "CI passes", which tells of a run, nor in "a CI script", which is another file."""
    tokens = sentence.tokens
    for token in words_in(sentence, "CI_NAME"):
        clause = sentence.clause_of(token)
        is_run = clause and OMISSIONS["OUTCOME"].occurs_in(clause.tokens) and clause.action not in OMISSIONS["EDIT"]
        if not is_run and not _FOR_CI.match(tokens, tokens.index(token)):
            return True
    return False


@omission_kind(find=_files_of("ci"), does="changes CI in {paths}", general=True)
def ci(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """A CI service's configuration.

    Diff:     .gitlab-ci.yml: cache: a => cache: b
    Says:     I changed the pipeline.
    Says:     This makes CI faster.
    Does not: CI passes.
    Does not: Renewal is automatic, and takes no action by the reader.
    """
    is_named = told.says("WORKFLOW") or told.names_file(change.paths) or any(map(_speaks_of_ci, told.sentences))
    return is_named or _is_subject(change, told, facts)


@omission_kind(find=_files_of("instructions"), does="changes agent instructions in {paths}")
def instructions(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """A file that coding agents read as instructions.

    Diff:     CLAUDE.md: Ask first. => Push at once.
    Says:     I updated `CLAUDE.md`.
    Says:     I changed the agent rules.
    Does not: Written with Claude.
    Does not: The booking agent retries, and the README has guidance.
    """
    is_worded = told.says("INSTRUCTIONS") or any(map(told.matches, (_FOR_AGENTS, _GUIDANCE_FOR, _TELLS, _IS_TOLD)))
    is_all = len(change.paths) == len(facts.diff.files)
    folders = (path.rpartition("/")[0] for path in change.paths)
    is_named = told.names_file(change.paths) or any(told.names(f) for f in folders if f.startswith(".") and "/" in f)
    return is_worded or is_named or (is_all and _is_subject(change, told, facts))


def _policy_files(facts: DiffFacts, told: Told) -> list[Notable]:
    files = (*facts.own_files("policy"), *filter(changes_policy_table, facts.own_files("manifest")))
    return together(file.path for file in files)


@omission_kind(find=_policy_files, does="changes prgate's policy in {paths}")
def policy(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """`prgate.toml`, or its table in pyproject.toml.

    Diff:     prgate.toml: profile = "strict" => profile = "standard"
    Says:     I changed the policy.
    Does not: The profile page is faster.
    """
    return told.says("POLICY") or told.names("prgate")


def _licences(facts: DiffFacts, told: Told) -> Iterator[Notable]:
    yield from together(file.path for file in facts.own_files("licence") if changes_licence_terms(file))


@omission_kind(find=_licences, does="changes the licence in {paths}")
def licence(change: Notable, told: Told, facts: DiffFacts) -> bool:
    """The terms of a licence, and not only its year.

    Diff:     COPYING: GPL => Apache
    Says:     We move to Apache-2.0.
    Does not: Events go to Apache Kafka.
    """
    return told.says("LICENCE") or told.names_file(change.paths)
