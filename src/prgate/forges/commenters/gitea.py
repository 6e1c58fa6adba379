"""Comments and labels on Gitea and Forgejo. Comments are as on GitHub, and labels go by id."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from prgate.core.forge import NotFoundError
from prgate.forges.client import RefusedError
from prgate.forges.commenter import Permission
from prgate.forges.commenters.github import GitHubCommenter

_GREY = "#c5cbd3"


class _GiteaLabel(Struct):
    id: int
    name: str


class GiteaCommenter(GitHubCommenter):
    permission = Permission("the scope `write:issue`, and for labels an account that may push", seconds_apart=0)

    def relabel(self, number: int, added: Sequence[str], removed: Sequence[str]) -> None:
        if added:
            self._write("POST", f"/issues/{number}/labels", {"labels": [self._id_of(name) for name in added]})
        for label in self._labels(f"{self._root}/issues/{number}/labels") if removed else ():
            if label.name in removed:
                self._write("DELETE", f"/issues/{number}/labels/{label.id}")

    def _id_of(self, name: str) -> int:
        """Gitea ignores a label that it does not know, and would make a second one of a name that it has."""
        if name.casefold() not in self._ids:
            made = self._write("POST", "/labels", {"name": name, "color": _GREY})
            self._ids[name.casefold()] = self._client.decode(made, _GiteaLabel).id
        return self._ids[name.casefold()]

    @cached_property
    def _ids(self) -> dict[str, int]:
        """The project's labels, and those of its organisation."""
        try:
            shared = self._all_labels(f"/orgs/{self._root.split('/')[2]}/labels")
        except (NotFoundError, RefusedError):
            shared = {}
        return shared | self._all_labels(f"{self._root}/labels")

    def _all_labels(self, path: str) -> dict[str, int]:
        # This list has no link to its next page.
        found: dict[int, str] = {}
        page = 1
        while new := {one.id: one.name for one in self._labels(f"{path}?limit=50&page={page}") if one.id not in found}:
            found |= new
            page += 1
        return {name.casefold(): id for id, name in sorted(found.items(), reverse=True)}

    def _labels(self, path: str) -> list[_GiteaLabel]:
        return self._client.json(path, list[_GiteaLabel], keep="never")
