"""What a rule is. Its docstring is its documentation, and the examples there run as tests."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final, Generic, NamedTuple, TypeVar

from prgate.core.document import Span
from prgate.core.policy import Level, Policy, Profile
from prgate.core.record import Record
from prgate.core.settings import Option

BLOCK: Final = "block"
WARN: Final = "warn"
OFF: Final = "off"

Examined = TypeVar("Examined")


class Edit(Record):
    """A replacement that keeps the meaning, for `--fix`."""

    span: Span
    text: str


class Hit(Record):
    """What a rule saw. A hit with no span is about the whole document.

    The span of a hit `in_title` is in the title. `files` are the changed files that it is about.
    """

    span: Span | None
    message: str
    fix: str
    edit: Edit | None = None
    in_title: bool = False
    files: tuple[str, ...] = ()
    only_warns: bool = False  # for the less certain case of a rule that blocks


class Options(Record):
    """A rule's options, with defaults filled in, and the policy that they came from."""

    values: Mapping[str, Any]
    policy: Policy


RuleCheck = Callable[[Examined, Options], Iterable[Hit]]


class Rule(NamedTuple, Generic[Examined]):
    """One check, with its id, its levels and its options.

    `style` rules stay off on very short prose. `final` rules cannot be suppressed by a comment.
    """

    id: str
    standard: Level
    strict: Level
    check: RuleCheck[Examined]
    doc: str
    options: tuple[Option, ...] = ()
    style: bool = False
    final: bool = False

    def level(self, policy: Policy, profile: Profile) -> Level:
        default = self.strict if profile == "strict" else self.standard
        return level_under(policy, self.id, default)

    def options_under(self, policy: Policy) -> Options:
        defaults = {option.key: option.default for option in self.options}
        return Options(defaults | dict(policy.rules.get(self.id, {})), policy)


def level_under(policy: Policy, rule_id: str, default: Level) -> Level:
    """A rule's level, after `[rules]` and `mode` have had their say."""
    level: Level = policy.rules.get(rule_id, {}).get("severity", default)  # type: ignore[assignment]  # checked on reading
    return WARN if level == BLOCK and policy.mode == "advise" else level


def rule(
    id: str, *, standard: Level, strict: Level, options: Iterable[Option] = (), style: bool = False, final: bool = False
) -> Callable[[RuleCheck[Examined]], Rule[Examined]]:
    """Declare a rule. CONTRIBUTING.md describes the docstring's form."""

    def declare(check: RuleCheck[Examined]) -> Rule[Examined]:
        return Rule(id, standard, strict, check, check.__doc__ or "", tuple(options), style, final)

    return declare
