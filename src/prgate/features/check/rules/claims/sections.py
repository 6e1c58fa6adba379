"""Step 1: where a sentence stands. "Add tests" is a claim under Changes, and a plan under Follow-ups."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from operator import or_
from typing import NamedTuple

from prgate.changes.kinds import words
from prgate.core.document import Block, Bullet, Cell, Document
from prgate.features.check.rules.claims.wording import (
    REFUSALS,
    Word,
    Words,
    has_any,
    is_version,
    phrases,
    sentences_of,
    spelt,
)

_ELSEWHERE = phrases(
    "follow-up*, followup*, follow up*, future, next, later, todo*, to do, to-do, remaining, out of scope, not, "
    "non-goal*, won't, didn't, doesn't, deferred, left, planned, roadmap, alternative*, rejected, considered, "
    "tried, option a, option b, option 1, option 2, other options, ideas, reproduc*, repro, steps, usage, how to, "
    "to try, to use, try it, example*, migration guide, migrating, upgrading, upgrade guide, upgrade notes, "
    "to upgrade, to migrate, related, upstream, release notes from, original, prompt, before, after merg*, post-merge, "
    "known, limitation*, rollout, rollback, roll back, deployment, action required, you, your, users, reviewers, "
    "workaround*, previous*, earlier, already, prior, history, could, would, should, will, must, need*, suggest*, "
    "recommend*, open questions, companion, separate, stacked, depends on, acceptance criteria, requirements, "
    "plan, downstream, callers, consumers, operators, admins, "
    "instructions, commits, reverts, reverted, abandoned, discarded, other pr*, once, still, pending, possible, "
    "phase, series, pr 2, pr 3, part 2, part 3, asked, asks, ways, choose, pick, please"
)
_BACKGROUND = phrases("motivation, background, context, problem*, why, cause, issue, bug, current*, symptom*")
_NOTES = phrases("release note*, changelog, change log, last release, this release, new version")
_TASKS = phrases("checklist, tasks, how to, to test, to verify, to validate, steps")
_CONDITIONAL = phrases("if, when, applicable, optional")
_TRIAL = phrases("testing, tested, test plan, verif*, validat*, qa, manual*, to test, i test, checked, evidence")
_BEHAVIOUR = phrases("how it works, behavior*, behaviour*, flow, features, what it does, algorithm, runtime")
_CHANGES = phrases(
    "change*, modif*, this pr, this pull request, this mr, this patch, this commit, summary, included, what's new, "
    "files, added, updated, i, we, also, solution, fix, fixes, implementation, specifically, details, description, "
    "highlights, what, tests, docs, documentation, additionally, misc*, cleanup"
)
_INVENTORY = phrases("changes, changed, modified, modification*, included, touched, added, new files, updated")
_OF_TESTS = ("tests", "testing", "unit tests", "test coverage", "test plan")
_NOT_INVENTORY = phrases("no, unchanged, affected, relevant, breaking, review*, api")
_ONE_PART = phrases("breaking, user-facing, api, commit, <code>")
READER_VERBS = words(
    "run rerun re-run open click restart install observe verify confirm see notice visit navigate launch start go "
    "try reload rebuild clone checkout execute watch note expect choose select reinstall"
)
_LONGEST_LABEL = 6


class Setting(NamedTuple):
    """What the headings and lead-in lines above a sentence say about it."""

    elsewhere: bool = False  # plans, alternatives, others' work, steps for the reader
    background: bool = False  # only what is expressly said of this PR counts
    notes: bool = False  # release notes, which tell of many PRs or of a dependency's
    trial: bool = False  # how it was tested: files and names here are scratch work
    behaviour: bool = False  # the present tense tells what the program does
    steps: bool = False  # an imperative is addressed to the reader
    inventory: bool = False  # a list of what changed, whose items need no verb
    conditional: bool = False  # applies only to some PRs, as a template's "If you add a module"
    part: bool = False  # about one part of the change, not the whole
    tests: bool = False  # a "case" here is a test
    added: bool = False  # a list of what is new, whose items may be bare names
    removed: bool = False  # the same, of what is gone

    def within(self, other: "Setting") -> "Setting":
        return Setting._make(map(or_, self, other)) if any(other) else self


_PLAIN = Setting()


class Passage(NamedTuple):
    block: Block
    sentences: list[list[Word]]
    setting: Setting


def passages(description: Document) -> Iterator[Passage]:
    """Every visible block that is neither code, a quote nor a tool's, with its setting."""
    walk = _Walk(description)
    for block, following in zip_longest(description.blocks, description.blocks[1:]):
        if block.kind == "code" or block.origin not in ("author", "template"):
            continue
        said = list(sentences_of(block))
        if not said or (block.bullet and _is_commit(said[0][0].text)):
            continue
        if block.kind != "heading":
            yield Passage(block, said, walk.setting_of(block, said).within(_setting_before(following, block)))
        elif _is_release(said[0]):
            return  # a dependency's release notes follow, under headings of any level
        else:
            walk.enter(block, said[0], is_first=block is description.blocks[0])


class _Walk:
    """Keeps what stands above the block at hand: headings, a label, a list's lead-in, parent items, a table's head."""

    def __init__(self, description: Document) -> None:
        self.outline: list[tuple[int, Setting]] = []
        self.label = self.lead_in = _PLAIN
        self.parents: dict[int, Setting] = {}
        self.columns: dict[int, Setting] = {}
        self.step_lists = {
            item.bullet.list_start
            for item in description.items
            if item.bullet.ticked is None and item.text.partition(" ")[0].lower() in READER_VERBS
        }

    def enter(self, heading: Block, said: Words, *, is_first: bool) -> None:
        # A long first heading is the PR's title, in which these words mean nothing.
        is_title = is_first and heading.level <= 2 and len(said) > _LONGEST_LABEL
        self.outline = [(level, setting) for level, setting in self.outline if level < heading.level]
        self.outline.append((heading.level, _PLAIN if is_title else setting_under(said)))
        self.label = self.lead_in = _PLAIN

    def setting_of(self, block: Block, said: list[list[Word]]) -> Setting:
        if not block.bullet and _is_label(block, said[0]):
            self.label = setting_under(said[0][: _label_length(block, said[0])])
        setting = self.label
        for _, above in self.outline:
            setting = setting.within(above)
        if block.cell:
            return self._in_table(block.cell, said[0], setting)
        if block.bullet:
            return self._in_list(block.bullet, said, setting)
        self.lead_in = _leading_in(said[-1]) if block.text.endswith(":") else _PLAIN
        return setting._replace(inventory=False)

    def _in_list(self, bullet: Bullet, said: list[list[Word]], setting: Setting) -> Setting:
        above = self.lead_in if bullet.parent_start is None else self.parents.get(bullet.parent_start, self.lead_in)
        setting = setting.within(above).within(Setting(steps=bullet.list_start in self.step_lists))
        below = Setting(elsewhere=bullet.ticked is False, part=True).within(_leading_in(said[-1]))
        self.parents[bullet.start] = setting._replace(inventory=False).within(below)
        # A parent item or a lead-in line says what the list is of, whatever the heading.
        return setting._replace(inventory=above.inventory) if above is not _PLAIN else setting

    def _in_table(self, cell: Cell, said: Words, setting: Setting) -> Setting:
        """A cell's imperative names a task, whose state another cell may give."""
        if not cell.row:
            self.columns = self.columns if cell.column else {}
            self.columns[cell.column] = setting_under(said)._replace(inventory=said[-1].key.startswith("change"))
            return Setting(elsewhere=True)
        lists_changes = not cell.column and any(self.columns.get(n, _PLAIN).inventory for n in (1, 2))
        setting = setting.within(self.columns.get(cell.column, _PLAIN))
        return setting._replace(part=True, steps=True, inventory=lists_changes)


def setting_under(label: Words) -> Setting:
    names_release = len(label) <= _LONGEST_LABEL and any(map(is_version, label[-2:]))
    return _setting_for(spelt(label), len(label) <= _LONGEST_LABEL).within(Setting(notes=names_release))


@lru_cache(maxsize=256)
def _setting_for(text: str, is_short: bool) -> Setting:
    trial = has_any(text, _TRIAL)
    label = text.strip(" :")
    lists_changes = has_any(text, _INVENTORY) or label in ("files", "removed")
    return Setting(
        elsewhere=has_any(text, _ELSEWHERE) and not (trial and has_any(text, (" how ", " plan "))),
        background=has_any(text, _BACKGROUND) and not has_any(text, _CHANGES),
        notes=has_any(text, _NOTES),
        trial=trial,
        steps=has_any(text, _TASKS),
        conditional=has_any(text, _CONDITIONAL),
        behaviour=has_any(text, _BEHAVIOUR),
        inventory=lists_changes and is_short and not has_any(text, _NOT_INVENTORY),
        part=has_any(text, _ONE_PART),
        tests=label in _OF_TESTS,
        added=label == "added",
        removed=label == "removed",
    )


def _setting_before(following: Block | None, block: Block) -> Setting:
    """A line that leads to code shows the reader how, and a short one with "None" under it was a form's question."""
    if following and following.kind == "code":
        return Setting(steps=not block.bullet and block.text.endswith(":"))
    if following and following.kind != "heading" and following.text.lower().rstrip(".") in REFUSALS:
        return Setting(elsewhere=block.text.count(" ") < _LONGEST_LABEL)
    return _PLAIN


def _leading_in(last: Words) -> Setting:
    """A list under "The script:" or "Adds a command that:" tells what that does."""
    text = spelt(last)
    setting = setting_under(last)
    relative = text.endswith((" that : ", " which : ", " it : ", " now : ", " to : ")) or " #" in text
    return setting._replace(
        behaviour=relative or not has_any(text, _CHANGES) or setting.behaviour,
        inventory=setting.inventory and not relative,
        elsewhere=setting.elsewhere or (" #" in text and " this " not in text and text.endswith(" : ")),
    )


def _label_length(block: Block, sentence: Words) -> int:
    first_line = block.breaks[0] if block.breaks else len(block.text)
    return sum(word.start < first_line for word in sentence[: _LONGEST_LABEL + 2])


def _is_label(block: Block, sentence: Words) -> bool:
    """A short line that serves as a heading: "Motivation:", or one in bold."""
    length = _label_length(block, sentence)
    if block.kind != "paragraph" or not 0 < length <= _LONGEST_LABEL:
        return False
    last = sentence[length - 1]
    bold = any(mark.kind == "strong" and mark.start == 0 and mark.end >= last.end for mark in block.marks[:2])
    return bold or last.key == ":" or (length <= 2 and len(block.text) == last.end and last.key.isalpha())


def _is_release(heading: Words) -> bool:
    first = heading[0].text
    return is_version(heading[0]) and (first.count(".") > 1 or not first[0].isdigit())  # "1.2" may number a section


def _is_commit(word: str) -> bool:
    return 7 <= len(word) <= 40 and not word.strip("0123456789abcdef")
