"""Puts a question to a model that the user has defined. `ask` may run in several threads at once."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from importlib.util import find_spec
from typing import Generic, NamedTuple

from prgate.core.errors import PrgateError, suggest
from prgate.core.user_settings import ModelSettings
from prgate.models.call import Usage
from prgate.models.keys import key_of, key_variable, without_keys
from prgate.models.kinds import KINDS
from prgate.models.question import RETRY_ROOM, MalformedReply, Question, Value, retry_prompt
from prgate.models.servers import load_sdk
from prgate.system.deadline import Deadline
from prgate.system.files import user_config_path
from prgate.workspace import Workspace

_LONGEST_REASON = 400

# Builds a question within a model's `prompt_room`, so that a fallback with a smaller context can answer too.
Fitted = Callable[[int | None], Question[Value]]


class Answer(NamedTuple, Generic[Value]):
    """A model's valid reply.

    `model` and `family` are those that really answered; `passed_over` says why each one before them did not.
    """

    value: Value
    model: str
    family: str
    usage: Usage
    passed_over: tuple[str, ...] = ()


class Failure(NamedTuple):
    """No model answered. `reason` is one line that names each model tried, and holds no key."""

    reason: str
    usage: Usage


def ask(
    workspace: Workspace,
    name: str,
    question: Question[Value] | Fitted[Value],
    deadline: Deadline | None = None,
    *,
    fallback: bool = True,
) -> Answer[Value] | Failure:
    """The model's answer, else its fallbacks' in order. Each has its own `timeout`, all within `deadline`.

    `deadline.cancel()` from another thread ends the call, and any program that it started, at once.
    Only a `name` that is not defined raises.
    """
    find_model(workspace, name)
    models = workspace.user_settings.models
    usage, reasons = Usage(), list[str]()
    for candidate in fallback_chain(models, name) if fallback else [name]:
        settings = models.get(candidate)
        if settings:
            put = question(prompt_room(settings)) if callable(question) else question
            outcome = _ask_one(models, candidate, put, deadline or Deadline())
        else:
            outcome = Failure("no such model is defined", Usage())
        usage = usage.plus(outcome.usage)
        if isinstance(outcome, Answer):
            return outcome._replace(usage=usage, passed_over=tuple(reasons))
        reason = " ".join(without_keys(outcome.reason, _key_variables(models)).split())
        reasons.append(f"{candidate}: {reason[:_LONGEST_REASON]}")
        if deadline and deadline.ended:
            break
    return Failure("; ".join(reasons), usage)


def ask_or_fail(workspace: Workspace, name: str, question: Question[Value] | Fitted[Value]) -> Answer[Value]:
    """As `ask`, but raises when no model answers."""
    outcome = ask(workspace, name, question)
    if isinstance(outcome, Failure):
        raise PrgateError(f"no model answered ({outcome.reason})", "try again, or see `prgate doctor`")
    return outcome


def find_model(workspace: Workspace, name: str) -> ModelSettings:
    models = workspace.user_settings.models
    if name not in models:
        remedy = f"add [models.{name}] to {user_config_path()}"
        raise PrgateError(f"no model '{name}' is defined", f"{remedy}; {suggest(name, models)}" if models else remedy)
    return models[name]


def prompt_room(settings: ModelSettings) -> int | None:
    """How long a prompt may be so that a second attempt fits the model's `context` too. None when it has no limit."""
    return None if settings.context is None else max(0, settings.context - RETRY_ROOM)


def family_of(settings: ModelSettings) -> str:
    """Who made a model: its `family` setting, else its kind's maker.

    It is "" behind a `base-url`, where anyone's model can be.
    """
    return settings.family or ("" if settings.base_url else KINDS[settings.kind].family)


def model_fault(settings: ModelSettings) -> str:
    """What would stop the model from answering, with the remedy, as far as that shows without calling it; else ""."""
    kind = KINDS[settings.kind]
    if kind.needs and not getattr(settings, kind.needs):
        return f"its definition has no '{kind.needs}', so add one"
    if kind.sdk and not find_spec(kind.sdk):
        return f"the '{kind.sdk}' package is missing, so install prgate with its extra, `prgate[models]`"
    if kind.sdk and key_variable(settings) and not key_of(settings):
        # A key pasted in place of its variable's name must not be printed.
        variable = key_variable(settings)
        named = variable if variable.isidentifier() and variable.isupper() else "the variable that 'api-key-env' names"
        return f"{named} is not set, so export the key in it"
    program = "" if kind.sdk else os.path.expanduser(settings.command[0] if settings.command else kind.program)
    if program and not ((os.path.isabs(program) or not os.path.dirname(program)) and shutil.which(program)):
        return f"the program {program} was not found, so put it on PATH or give its full path in 'command'"
    return ""


def _ask_one(
    models: Mapping[str, ModelSettings], name: str, question: Question[Value], deadline: Deadline
) -> Answer[Value] | Failure:
    settings, usage, prompt = models[name], Usage(), question.prompt
    if fault := model_fault(settings) or deadline.ended:
        return Failure(fault, usage)
    if settings.context and len(prompt) > settings.context:
        return Failure(f"the prompt has {len(prompt):,} characters, over its context of {settings.context:,}", usage)
    kind = KINDS[settings.kind]
    if kind.sdk:
        load_sdk(kind.sdk)  # takes seconds, which are no part of the model's timeout
    for _ in range(2):
        reply = kind.complete(settings, prompt, question.schema, Deadline(settings.timeout, deadline))
        usage = usage.plus(reply.usage)
        if reply.failure:
            return Failure(reply.failure, usage)
        try:
            value = question.read(without_keys(reply.text, _key_variables(models)))
        except MalformedReply as malformed:
            fault = str(malformed)
            prompt = retry_prompt(question.prompt, malformed)[: settings.context]
        else:
            return Answer(value, name, family_of(settings), usage)
    return Failure(f"its reply was malformed twice: {fault}", usage)


def fallback_chain(models: Mapping[str, ModelSettings], name: str) -> Iterator[str]:
    """The model, its fallbacks, then theirs, each once."""
    names = [name]
    for candidate in names:
        yield candidate
        fallbacks = models[candidate].fallback if candidate in models else ()
        names += [other for other in dict.fromkeys(fallbacks) if other not in names]


def _key_variables(models: Mapping[str, ModelSettings]) -> list[str]:
    return [settings.api_key_env for settings in models.values()]
