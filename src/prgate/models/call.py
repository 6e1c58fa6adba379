"""One call to a model, whatever its kind."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from prgate.core.user_settings import ModelSettings
from prgate.system.deadline import Deadline


class Usage(NamedTuple):
    """What was spent. Tokens are as the provider counts them, and 0 where it does not say."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def plus(self, other: "Usage") -> "Usage":
        return Usage(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


class Reply(NamedTuple):
    """What a model sent back. `failure` is "" only when the model saw the whole prompt and finished its answer."""

    text: str = ""
    failure: str = ""
    usage: Usage = Usage(calls=1)


class Complete(Protocol):
    def __call__(self, settings: ModelSettings, prompt: str, schema: Mapping[str, Any], deadline: Deadline) -> Reply:
        """Returns soon after the deadline ends at the latest. The model's faults are a Reply, never an exception."""
