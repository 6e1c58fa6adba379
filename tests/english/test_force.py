"""A clause's force and condition. In each sentence, *stars* mark the word whose force is asked for."""

import pytest

from prgate.core.markdown import read_markdown
from prgate.english.sentences import read_block, read_sentence
from prgate.english.tokens import keys_of

FORCES = {
    "asserted": [
        "Added *tests* for the repository layer.",
        "This PR adds a *test*.",
        "The *docs* have been updated.",
        "*Tests* added.",
        "Added a *test* that did not pass before.",
        "Updated the *docs* so that nobody has to guess.",
        "I did not touch the parser, but I updated the *docs*.",
        "Accepts a *list* of zones.",
        "No API changes, this is a *refactor*.",
        "No test is needed as these are *comments*.",
        "I am not an expert and used a *linter*.",
        "No tests were changed, and a *colleague* helped with the wording.",
        "The *issue* was closed last week.",
        "We used to require a *sign-off*.",
        "Each PR names the *issue* it closes.",
        "We used *cursor* pagination to avoid the scan.",
    ],
    "denied": [
        "I haven't added *tests*.",
        "No *tests* were added.",
        "Adds no *dependencies*.",
        "No new *dependencies*.",
        "This does not add a migration or touch the *docs*.",
        "Written without *AI*.",
        "I forgot to update the *docs*.",
    ],
    "required": [
        "*Sign* off every commit.",
        "Please open an *issue* first.",
        "Every commit must carry a *sign-off*.",
        "A *sign-off* is required.",
        "We require a *sign-off*.",
        "You have to add a *test*.",
        "Make sure that every commit has a *sign-off*.",
        "Don't forget to add a *test*.",
        "Pull requests without a *sign-off* will be closed.",
        "PRs that do not link an *issue* are rejected.",
        "We cannot merge a PR unless it has a *test*.",
        "Do not open a pull request without an *issue*.",
        "If you add a feature, update the *docs*.",
        "You may use AI, but you must *disclose* it.",
        "*Talk* to us before you build it.",
        "Before you write code, file an *issue*.",
        "Changes over 200 lines need an *issue*.",
        "End each message with a *trailer*.",
        "You can use AI, as long as you *mention* it.",
        "We only merge *tested* changes.",
        "Only *documentation* changes and bug fixes are accepted.",
        "We accept nothing but *fixes*.",
        "We kindly request you to open an *issue*.",
        "We reject commits that lack a *trailer*.",
        "We require you to add a *test*.",
        "If you add new flags, short options, or modes, please open an *issue*.",
        "If you add a flag, or change one, file an *issue*.",
        "We expect contributors to open an *issue*.",
        "We ask that you link an *issue*.",
        "You must add a test and update the *docs*.",
    ],
    "forbidden": [
        "Do not add a *Signed-off-by* line.",
        "Never use *AI* for this.",
        "Commits must not carry a *sign-off*.",
        "We do not accept new *themes*.",
        "*AI*-generated changes are not allowed.",
        "*Refactors* will be closed.",
        "PRs that only fix *typos* are declined.",
        "Note that *themes* must not be sent.",
        "*AI* is off limits.",
        "It is forbidden to use *AI*.",
        "This repository does not accept *themes*.",
        "We no longer take *translations*.",
        "Please avoid *refactors*.",
        "Please refrain from sending *refactors*.",
        "PRs that add a *theme* will not be merged.",
        "Make sure you do not add a *sign-off*.",
    ],
    "waived": [
        "You don't need to open an *issue*.",
        "A *sign-off* is not required.",
        "We do not require a *sign-off*.",
        "No *issue* is needed.",
        "A *sign-off* is optional.",
        "There is no need to open an *issue*.",
        "You do not have to add a *test*.",
        "You need not open an *issue*.",
    ],
    "permitted": [
        "We welcome *fixes*.",
        "You may use *AI*.",
        "Feel free to open an *issue*.",
        "*Fixes* are accepted.",
        "*Docs* are very welcome.",
        "*Docs* and samples are all welcome.",
    ],
    "advised": [
        "We recommend opening an *issue*.",
        "Consider adding a *test*.",
        "Try to keep the *diff* small.",
        "It is best to open an *issue*.",
        "Ideally, add a *test*.",
        "Ideally a fix should have a *test*.",
        "Add a *test* if possible.",
        "You should usually add a *test*.",
    ],
    "asked": ["Should I add *tests*?", "Did you use *AI*?"],
    "planned": ["I'll update the *docs*.", "*Tests* will be added later.", "I plan to add a *test*."],
    "supposed": ["We could add a *test*.", "A *test* would need a clock."],
}


@pytest.mark.parametrize(("force", "text"), [(force, text) for force, texts in FORCES.items() for text in texts])
def test_the_force_on_a_word(force, text):
    sentence = read_sentence(text.replace("*", ""))
    (token,) = (token for token in sentence.tokens if token.start == text.index("*"))
    assert sentence.force_on(token) == force


@pytest.mark.parametrize(
    ("text", "condition"),
    [
        ("If you add a flag, update the docs.", "you add a flag"),
        ("Update the docs when a flag changes.", "a flag changes"),
        ("Updated the docs (if applicable).", "applicable"),
        ("Updated the docs where needed.", "needed"),
        ("Update the docs because a flag changed.", ""),
    ],
)
def test_the_condition_of_the_main_clause(text, condition):
    (main,) = (clause for clause in read_sentence(text).clauses if clause.role == "main")
    assert " ".join(keys_of(main.condition)) == condition


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("This PR shortens holds and updates the specs.", [("this pr", "shortens"), ("this pr", "update")]),
        ("An agent force-pushed to main.", [("an agent", "push")]),
        ("While here, I added a test.", [("i", "add")]),
        ("Changes to `holds.py` are not needed.", [("changes to <code>", "need")]),
        ("Adds docs and tests for it.", [("", "add")]),
        ("Added or updated tests.", [("", "update")]),
        ("The loop is gone and the docs were updated.", [("the loop", "go"), ("the docs", "update")]),
    ],
)
def test_subjects_and_verbs(text, parts):
    clauses = read_sentence(text).clauses
    assert [(" ".join(keys_of(clause.subject)), clause.action) for clause in clauses] == parts


def test_a_line_break_inside_a_link_ends_no_sentence():
    (block,) = read_markdown("Start with a [Ferry\nIssue](new) please.").blocks
    assert len(read_block(block)) == 1
