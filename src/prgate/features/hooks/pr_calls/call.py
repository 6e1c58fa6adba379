"""One call, in the same words whichever tool makes it."""

from collections.abc import Mapping
from posixpath import normpath
from typing import Literal

from prgate.core.record import Record
from prgate.descriptions.fill import FillMode
from prgate.features.hooks.shell.state import State, Surroundings
from prgate.features.hooks.shell.unknown import is_known, unknown

CallAction = Literal["create", "edit", "ready", "bypass"]


class PrCall(Record):
    """One call that creates, edits, readies or merges a pull request. Any text may have holes (see `shell.unknown`).

    `body` is None when the call leaves the description alone, or has `fill` make it from commits. `body_file` is set
    when it is a file as that stands on disk. `ready` says that the PR is no draft afterwards, or is merged. A PR that
    exists is named by `head` or by `pull` (a number, URL or id); with neither, it is the current branch's.
    `as_pushed` says that nothing is pushed first, so the PR holds the branch as the remote has it now.
    """

    command: str
    action: CallAction
    body: str | None = None
    body_file: str = ""
    fill: FillMode | None = None
    title: str = ""
    ready: bool = False
    base: str = ""
    head: str = ""
    pull: str = ""
    repository: str = ""
    folder: str = ""
    moved_by: str = ""
    as_pushed: bool = False

    @property
    def writes_description(self) -> bool:
        return self.body is not None or self.fill is not None

    @property
    def matters(self) -> bool:
        """Whether an edit changes anything that policy can have a say in."""
        return self.writes_description or self.ready or bool(self.title)

    def file_in(self, folder: str) -> str:
        """The description's file as a command in that folder would name it, or ""."""
        return normpath(self.body_file).removeprefix(f"{folder}/") if self.body_file else ""

    def about(self, selector: str) -> "PrCall":
        """The call, with the PR that its command line names by number, URL or branch."""
        by_branch = is_known(selector) and not selector.lstrip("#!").isdigit() and "://" not in selector
        return self._replace(head=selector) if by_branch else self._replace(pull=selector)

    def from_file(self, name: str, state: State, surroundings: Surroundings) -> "PrCall":
        if name == "-":
            return self._replace(body=state.stdin)
        path = state.path(name)
        on_disk = path not in state.files and not path.startswith("/dev/")
        return self._replace(body=state.read(name, surroundings), body_file=path if on_disk else "")


def call_with_fields(command: str, action: CallAction, fields: Mapping[str, object], pull: str = "") -> PrCall | None:
    """A call to an API, whose `fields` have GitHub's REST names. None for an edit that the hook ignores."""

    def text(name: str) -> str:
        value = fields.get(name)
        return value if isinstance(value, str) else ""

    body = fields.get("body")
    if body is not None and not isinstance(body, str):
        body = unknown("a `body` that is no text")
    call = PrCall(command, action, body, title=text("title"), base=text("base"), pull=pull)
    draft = str(fields.get("draft")).lower()
    if action == "create":
        # With `issue`, GitHub turns that issue into the PR, text and all.
        body = None if body is None and "issue" in fields else body or ""
        return call._replace(body=body, head=text("head"), ready=draft != "true", as_pushed=True)
    call = call._replace(ready=action == "ready" or draft == "false", body=None if action == "ready" else body)
    return call if call.matters else None
