"""The part of GitHub's REST API that Gitea answers in the same way."""

from collections.abc import Iterator
from urllib.parse import quote

from prgate.adapters.forges.github_shapes import CommitId, CommitShape, IssueShape, PullShape
from prgate.adapters.forges.project_api import ProjectApi, once_each
from prgate.core.forge import Issue, NotFoundError, Pull


class ReposApi(ProjectApi):
    @property
    def root(self) -> str:
        return f"/repos/{quote(self.project.path)}"

    def pull(self, number: int) -> Pull:
        return self.client.json(f"{self.root}/pulls/{number}", PullShape).value()

    def issue(self, number: int) -> Issue | None:
        try:
            return self.client.json(f"{self.root}/issues/{number}", IssueShape).value()
        except NotFoundError:
            return None

    def _pulls(self, query: str) -> Iterator[Pull]:
        return once_each(shape.value() for shape in self._items(f"/pulls?{query}", list[PullShape]))

    def _messages(self, pull: Pull, query: str = "") -> list[str]:
        commits = self._items(f"/pulls/{pull.number}/commits{query}", list[CommitShape], "never")
        return [commit.commit.message for commit in commits if len(commit.parents or ()) < 2]

    def _tip(self, branch: str, query: str) -> str:
        of_branch = f"&sha={quote(branch, safe='')}" if branch else ""
        commits = self.client.json(f"{self.root}/commits?{query}{of_branch}", list[CommitId])
        if not commits:
            raise NotFoundError(f"{self.project.path} has no commits on {branch or 'its default branch'}")
        return commits[0].sha

    def _is_from(self, pull: Pull, branch: str, source: str) -> bool:
        # This project may be known here by a name that it no longer has, so its own branches are told by `from_fork`.
        own = source.lower() == self.project.path.lower()
        return pull.head_branch == branch and (
            not pull.from_fork if own else pull.head_project.lower() == source.lower()
        )

    def _at(self, kind: str, path: str, ref: str) -> str:
        # GitHub answers a final slash with 404, so the root is `contents` alone.
        return f"{self.root}/{kind}{quote(f'/{path}') if path else ''}?ref={quote(ref, safe='')}"
