"""Claims that a kind of file changed: tests, docs, the README, the changelog, a migration, CI."""

from collections.abc import Callable, Iterator

from prgate.changes.comments import changes_comments
from prgate.changes.facts import DiffFacts
from prgate.changes.likeness import (
    changed_lines_mention,
    is_like_changelog,
    is_like_ci,
    is_like_docs,
    is_like_migration,
    is_like_readme,
    is_like_test,
)
from prgate.core.diff import FileChange
from prgate.english.patterns import Pattern
from prgate.english.tokens import CODE, Tokens, key_at, keys_of
from prgate.english.verbs import form_of, opens_object
from prgate.features.check.rules.claims.claim import SUPPORTED, UNKNOWN, Claim, Standing, refuted
from prgate.features.check.rules.claims.claim_kind import ClaimReader, claim_kind
from prgate.features.check.rules.claims.diff_index import DiffIndex
from prgate.features.check.rules.claims.edits import ReportedEdit
from prgate.features.check.rules.claims.names import WORDS, file_in
from prgate.features.check.rules.claims.noun_phrases import objects_in
from prgate.features.check.rules.claims.placed_sentence import OwnClause, OwnEdit, PlacedSentence
from prgate.features.check.rules.claims.stance import answers_no, is_asserted

_INTO_CONTAINER = Pattern(WORDS, "^ to|from|in DETERMINER? _? CONTAINER|CODE", "in the wheel")
_INTO_TEXT = Pattern(WORDS, "^ to|in DETERMINER? _? DOCS|README $", "to the user guide")
_ANSWERS_YES = Pattern(WORDS, "^ NUMBER? new|added|adds|updated|updates", "4 new")
_DOCUMENTS = Pattern(WORDS, "^ documents|documented how|why|DETERMINER|CODE", "Documents the new limit")
_NOW_DOCUMENTED = Pattern(WORDS, "is|are now documented", "The limit is now documented")
_NEW_CASES = Pattern(WORDS, "^ new|added|adds _? _? case|cases for|covering", "New cases for empty input")
_COVERAGE = Pattern(WORDS, "^ ADD|CHANGE _? _? coverage for|of", "Added coverage for the limit")
_COVERED = Pattern(
    WORDS, "^ AUTHOR? HAVE? cover|covers|covered .. with a|an|NUMBER? !existing _? TESTS", "Cover it with a test"
)
_SPECS = Pattern(WORDS, "^ AUTHOR? ADD specs for", "Added specs for the job")
_MIGRATES = Pattern(WORDS, "^ a .. MIGRATION ADD", "A Rails migration adds it")
_OPENS_ITEM = WORDS.union(
    [
        "a",
        "an",
        "NUMBER",
        "more",
        "extra",
        "unit",
        "integration",
        "regression",
        "e2e",
        "end-to-end",
        "api",
        "user",
        "database",
    ]
)


def about(topic: str, part: str, *also: Pattern) -> ClaimReader:
    """Reads the claims whose noun phrase ends in a word of the class `topic`, or in one and then words of `part`."""
    head = Pattern(WORDS, f"{topic} {part}|EDITS* $", topic)
    owned = Pattern(WORDS, f"{topic} {part}? 's _? {part} $", f"{topic}'s first file")

    def names_topic(phrase: Tokens) -> bool:
        shouted = [
            token._replace(key=token.text.lower()) if token.key == CODE and token.text.isupper() else token
            for token in phrase
        ]
        has_verb = any(key in WORDS["DETERMINER"] for key in keys_of(phrase[2:]))  # "speeds up the tests"
        return (
            bool(head.search(shouted) or owned.search(shouted))
            and not has_verb
            and not WORDS["NOT_OURS"].occurs_in(phrase)
        )

    def read(placed: PlacedSentence) -> Iterator[tuple[Claim, Tokens]]:
        may_name = not WORDS[topic].starts.isdisjoint(
            token.text.lower() if token.key == CODE else token.key for token in placed.sentence.tokens
        )
        for own in placed.edits if may_name else ():
            if names_topic(own.edit.thing) and _is_meant(own, topic) and (claim := _claim_of(own.edit, topic)):
                yield claim, own.edit.words
        for listed in placed.clauses if may_name or also else ():
            first = objects_in(listed.clause.tokens if may_name else ())
            if first.phrases and names_topic(first.phrases[0]) and _is_listed(listed, first.tail, topic, placed.ticked):
                yield Claim(loose=True), listed.clause.tokens
            elif _is_plain_report(listed):
                wordings = (*also, _NEW_CASES) if topic == "TESTS" and listed.context.tests else also
                found = filter(None, (pattern.search(listed.clause.tokens) for pattern in wordings))
                yield from ((Claim(loose=True), one.tokens) for one in found)

    return read


def _is_plain_report(own: OwnClause) -> bool:
    clause, context, answer = own
    has_second_verb = WORDS["FINITE"].occurs_in(clause.rest)  # "documents the reader uploads are kept"
    is_other = context.behaviour or context.background or context.steps or answers_no(answer)
    return is_asserted(clause) and not has_second_verb and not is_other


def _is_meant(own: OwnEdit, topic: str) -> bool:
    """Under Testing, "added tests" is still about the diff. And no program adds tests as it runs."""
    if own.may_be_history and not (own.context.background and own.doer == "author"):
        return own.context.release_notes and topic == "CHANGELOG"
    if own.may_be_trial and not own.context.trial:
        return False
    if topic == "TESTS":
        return not (own.edit.clause.is_passive and own.may_be_behaviour)
    return not own.may_be_behaviour and not (own.may_be_trial and own.edit.clause.is_order)


def _claim_of(edit: ReportedEdit, topic: str) -> Claim | None:
    if edit.is_place:
        # "In CI" and "in tests" mostly say when something happens.
        is_definite = (
            edit.thing[0].key in WORDS["DETERMINER"] or WORDS["CI_PART"].occurs_in(edit.placed[-1:]) or not edit.placed
        )
        is_edit = topic not in ("TESTS", "CI") or (is_definite and edit.verb != "FIX")
        return Claim(loose=True) if is_edit and topic != "MIGRATION" else None
    if edit.verb in ("FIX", "DOCUMENT", "MOVE", "REPLACE", "BUMP") or key_at(edit.tail, 0) == "whether":
        return None
    if (
        any(map(file_in, edit.thing[-1:]))
        or (_INTO_CONTAINER.match(edit.tail) and not any(map(file_in, edit.tail[:3])))
        or ".gitignore" in [token.text for token in edit.tail[:2]]
    ):
        return None
    if topic == "TESTS" and (_INTO_TEXT.match(edit.tail[:4]) or _asks_whether(edit)):
        return None
    moves_on = topic == "MIGRATION" and edit.action == "change" and edit.link in ("from", "to")
    return None if moves_on else Claim(edit.action)


def _asks_whether(edit: ReportedEdit) -> bool:
    """ "A test for whether the queue is empty" is a condition in the code."""
    return keys_of(edit.tail) in (["for"], ["of"])


def _is_listed(own: OwnClause, tail: Tokens, topic: str, ticked: bool) -> bool:
    """A topic with no verb: "Tests: 4 new", an item in a list of changes, or a box that says "Changelog entry"."""
    clause, context, answer = own
    if context.background or WORDS["UNTOUCHED"].occurs_in([*clause.tokens, *(answer.tokens[:3] if answer else ())]):
        return False
    if answer:
        if topic in ("CHANGELOG", "MIGRATION") or clause.tokens[-1].key == "test":  # these open a note, or steps to try
            return keys_of(answer.tokens) == ["updated"]
        reports = _ANSWERS_YES.match(answer.tokens) or (
            form_of(answer.tokens[0].key) == "past" and answer.tokens[0].key in WORDS["CHANGE"]
        )
        return not tail and not clause.helpers and bool(reports) and len(clause.tokens) <= 2
    opens_as_noun = bool(_OPENS_ITEM.length_at(clause.tokens) or WORDS[topic].length_at(clause.tokens))
    if clause.is_order and key_at(clause.rest, 0) in WORDS["EDITS"]:
        return False  # "test changes" is a thing to do
    if not opens_as_noun or WORDS["FINITE"].occurs_in(clause.tokens) or opens_object(key_at(clause.tokens, 1)):
        return False
    return (context.inventory and not context.trial and key_at(tail, 0) in ("", "for")) or (
        ticked and topic == "CHANGELOG" and not tail
    )


def _found(diff: DiffIndex, is_like: Callable[[DiffFacts, FileChange], bool], lack: str) -> Standing:
    doubtful = False
    for file in diff.files:
        if is_like(diff.facts, file):
            # A file may count only for what its unread lines could hold.
            if file.has_patch or is_like(diff.facts, file._replace(has_patch=True)):
                return SUPPORTED
            doubtful = True
    return UNKNOWN if doubtful else refuted(f"{lack}, {diff.holdings}")


@claim_kind(read=about("TESTS", "TESTS_PART", _COVERAGE, _COVERED, _SPECS), says="tests are {done}")
def tests(claim: Claim, diff: DiffIndex) -> Standing:
    """A test file or fixture changes, or test code inside a source file.

    Says:     Added tests for the repository layer.
    Says:     A regression test is included.
    Does not: Adds a test mode for librarians.
    True of:  tests/test_loans.py
    """

    def bears_out(facts: DiffFacts, file: FileChange) -> bool:
        is_only_moved = file.status == "renamed" and file.has_patch and not file.hunks and not claim.loose
        if claim.action == "add" and (file.status == "deleted" or is_only_moved):
            return False
        if facts.kinds[file.path].isdisjoint(("ci", "manifest")) or not changed_lines_mention(file, "test"):
            return is_like_test(facts, file)
        # Enabling a suite in CI, or taking one out, is often put as adding or removing tests.
        return claim.loose or claim.action != "add" or not facts.changes_code or is_like_test(facts, file)

    standing = _found(diff, bears_out, "changes no test")
    is_all_docs = len(diff.facts.files("docs")) == len(diff.files)
    if standing != SUPPORTED and is_all_docs and any(changed_lines_mention(file, "test") for file in diff.files):
        return UNKNOWN  # the tests may be samples in a page
    return standing


@claim_kind(read=about("DOCS", "TEXT_PART", _DOCUMENTS, _NOW_DOCUMENTED), says="documentation is {done}")
def docs(claim: Claim, diff: DiffIndex) -> Standing:
    """A page of the docs changes, or a doc comment.

    Says:     I updated the user guide.
    Does not: Added a link to the docs.
    True of:  docs/loans.md
    """

    def bears_out(facts: DiffFacts, file: FileChange) -> bool:
        return is_like_docs(facts, file) or (
            claim.loose and ("changelog" in facts.kinds[file.path] or changes_comments(file))
        )

    return _found(diff, bears_out, "changes no documentation or doc comment")


@claim_kind(read=about("README", "TEXT_PART"), says="the README is {done}")
def readme(claim: Claim, diff: DiffIndex) -> Standing:
    """A README changes.

    Says:     Added a usage example to the README.
    Does not: Include the README in the wheel.
    True of:  README.md
    """
    return _found(diff, is_like_readme, "changes no README")


@claim_kind(read=about("CHANGELOG", "TEXT_PART"), says="the changelog is updated")
def changelog(claim: Claim, diff: DiffIndex) -> Standing:
    """The changelog changes, or a fragment of it.

    Says:     This PR adds a changelog entry.
    Does not: The changelog is updated by the release bot.
    True of:  changelog.d/12.fix.md
    """
    return _found(diff, is_like_changelog, "changes no changelog or fragment")


@claim_kind(read=about("MIGRATION", "MIGRATION_PART", _MIGRATES), says="a migration is {done}")
def migration(claim: Claim, diff: DiffIndex) -> Standing:
    """A migration changes.

    Says:     Adds a migration for the renewal count.
    Does not: Adds a migration path for old clients.
    True of:  library/migrations/0002_renewals.py
    """
    return _found(diff, is_like_migration, "has no migration")


@claim_kind(read=about("CI", "CI_PART"), says="CI is updated")
def ci(claim: Claim, diff: DiffIndex) -> Standing:
    """A file of any CI system changes.

    Says:     Updated the CI workflow to cache wheels.
    Does not: This fixes CI.
    True of:  .github/workflows/ci.yml
    """
    return _found(diff, is_like_ci, "changes no CI file")
