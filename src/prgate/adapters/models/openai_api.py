from collections.abc import Mapping
from typing import Any

from prgate.adapters.deadline import Deadline
from prgate.adapters.models.call import Reply
from prgate.core.user_settings import ModelSettings


def complete(settings: ModelSettings, prompt: str, schema: Mapping[str, Any], deadline: Deadline) -> Reply:
    return Reply(failure="this kind of model is not built yet")
