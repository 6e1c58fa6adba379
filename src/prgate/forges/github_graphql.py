"""GitHub's GraphQL API, which gives a page of pull requests with their reviews, checks and commits in one request."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Generic, TypeVar

from msgspec import Struct, field

from prgate.core.activity import Activity, CiOutcome, ListedPull, WritersReview
from prgate.core.forge import ForgeError, Issue, Pull, RateLimitError
from prgate.forges.client import Client, RefusedError
from prgate.forges.github_shapes import LabelShape, is_bot_name

Node = TypeVar("Node")

# GitHub ends a query after ten seconds, and conflicts and checks are slow to work out.
_PAGE, _SMALLEST_PAGE = 25, 6
_TOO_SLOW = (502, 504)
_ISSUES_AT_ONCE = 100
_CI: Mapping[str, CiOutcome] = {"SUCCESS": "passed", "PENDING": "running", "EXPECTED": "running"}
_ROLLUP = "statusCheckRollup"

_LISTED = """
fragment Listed on PullRequest {
  number title body isDraft url createdAt updatedAt authorAssociation changedFiles mergeable
  author { login __typename }
  headRefName headRefOid baseRefName baseRefOid isCrossRepository headRepository { nameWithOwner }
  labels(first: 100) { nodes { name } }
  latestOpinionatedReviews(first: 50, writersOnly: true) { nodes { state submittedAt commit { oid } } }
  reviews(last: 20) { nodes { submittedAt author { login } } }
  comments(last: 20) { nodes { createdAt author { login } } }
  commits(first: 30) { totalCount nodes { commit { message parents { totalCount } } } }
  head: commits(last: 1) { nodes { commit { committedDate statusCheckRollup { state } } } }
}"""
QUEUE = f"""query Queue($owner: String!, $name: String!, $size: Int!, $after: String) {{
  repository(owner: $owner, name: $name) {{
    pullRequests(states: OPEN, first: $size, after: $after, orderBy: {{field: CREATED_AT, direction: DESC}}) {{
      pageInfo {{ hasNextPage endCursor }}
      nodes {{ ...Listed }}
    }}
  }}
}}{_LISTED}"""
ONE = f"""query One($owner: String!, $name: String!, $number: Int!) {{
  repository(owner: $owner, name: $name) {{ pullRequest(number: $number) {{ ...Listed }} }}
}}{_LISTED}"""
VIEWER = "query Viewer { viewer { login } }"


def issues_query(numbers: Sequence[int]) -> str:
    asked = " ".join(f"n{number}: issueOrPullRequest(number: {number}) {{ ...Mentioned }}" for number in numbers)
    return f"""query Issues($owner: String!, $name: String!) {{ repository(owner: $owner, name: $name) {{ {asked} }} }}
fragment Mentioned on IssueOrPullRequest {{
  __typename
  ... on Issue {{ title body closed url author {{ login }} labels(first: 20) {{ nodes {{ name }} }} }}
  ... on PullRequest {{ title closed url }}
}}"""


class _PageInfo(Struct, rename="camel"):
    has_next_page: bool = False
    end_cursor: str | None = None


class _Connection(Struct, Generic[Node], rename="camel"):
    nodes: list[Node] = []
    total_count: int = 0
    page_info: _PageInfo = field(default_factory=_PageInfo)


class _Actor(Struct):
    login: str = ""
    kind: str = field(default="", name="__typename")


class _Rollup(Struct):
    state: str


class _GraphCommit(Struct, rename="camel"):
    oid: str = ""
    message: str = ""
    parents: _Connection[None] | None = None
    committed_date: datetime | None = None
    status_check_rollup: _Rollup | None = None


class _OnPull(Struct):
    commit: _GraphCommit


class _Said(Struct, rename="camel"):
    """A review or a comment."""

    state: str = ""
    submitted_at: datetime | None = None
    created_at: datetime | None = None
    author: _Actor | None = None
    commit: _GraphCommit | None = None


class _HeadRepository(Struct, rename="camel"):
    name_with_owner: str


class _GraphPull(Struct, rename="camel"):
    number: int
    title: str
    body: str
    is_draft: bool
    url: str
    created_at: str
    updated_at: str
    author_association: str
    changed_files: int
    mergeable: str
    author: _Actor | None
    head_ref_name: str
    head_ref_oid: str
    base_ref_name: str
    base_ref_oid: str
    is_cross_repository: bool
    head_repository: _HeadRepository | None
    labels: _Connection[LabelShape]
    latest_opinionated_reviews: _Connection[_Said]
    reviews: _Connection[_Said]
    comments: _Connection[_Said]
    commits: _Connection[_OnPull]
    head: _Connection[_OnPull]

    def value(self, *, sees_checks: bool) -> ListedPull:
        commits = [node.commit for node in self.commits.nodes]
        messages = tuple(one.message for one in commits if not one.parents or one.parents.total_count < 2)
        whole = len(commits) >= self.commits.total_count
        return ListedPull(self._pull(), self._activity(sees_checks), messages if whole else None)

    def _pull(self) -> Pull:
        author = self.author or _Actor()
        login = author.login + "[bot]" * (author.kind == "Bot")  # as REST, and so a policy, spells it
        return Pull(
            number=self.number,
            title=self.title,
            body=self.body,
            draft=self.is_draft,
            author=login,
            by_bot=is_bot_name(login),
            association=self.author_association,
            labels=tuple(label.name for label in self.labels.nodes),
            head_branch=self.head_ref_name,
            head_commit=self.head_ref_oid,
            head_project=self.head_repository.name_with_owner if self.head_repository else "",
            from_fork=self.is_cross_repository,
            base_branch=self.base_ref_name,
            base_commit=self.base_ref_oid,
            changed_files=self.changed_files,
            url=self.url,
            updated_at=self.updated_at,
            opened_at=self.created_at,
        )

    def _activity(self, sees_checks: bool) -> Activity:
        head = self.head.nodes[0].commit if self.head.nodes else _GraphCommit()
        ci = _CI.get(head.status_check_rollup.state, "failed") if head.status_check_rollup else "none"
        reviews = tuple(
            WritersReview(one.state == "APPROVED", one.submitted_at, self._is_head(one.commit))
            for one in self.latest_opinionated_reviews.nodes
            if one.state in ("APPROVED", "CHANGES_REQUESTED") and one.submitted_at
        )
        said = (*self.reviews.nodes, *self.comments.nodes)
        own = (one for one in said if one.author and self.author and one.author.login == self.author.login)
        return Activity(
            reviews=reviews,
            ci=ci if sees_checks else None,
            conflicts={"MERGEABLE": False, "CONFLICTING": True}.get(self.mergeable),
            spoke_at=max(filter(None, (one.submitted_at or one.created_at for one in own)), default=None),
            pushed_at=head.committed_date,
            unread="" if sees_checks else "the token may not read checks; give it `checks: read` and `statuses: read`",
        )

    def _is_head(self, commit: _GraphCommit | None) -> bool:
        return commit is not None and commit.oid == self.head_ref_oid


class _GraphIssue(Struct):
    kind: str = field(name="__typename")
    title: str = ""
    body: str = ""
    closed: bool = False
    url: str = ""
    author: _Actor | None = None
    labels: _Connection[LabelShape] | None = None

    def value(self, number: int) -> Issue:
        labels = tuple(label.name for label in self.labels.nodes) if self.labels else ()
        author, is_pull = (self.author or _Actor()).login, self.kind == "PullRequest"
        return Issue(
            number, self.title, self.body, "closed" if self.closed else "open", author, labels, is_pull, self.url
        )


class _Pulls(Struct, rename="camel"):
    pull_requests: _Connection[_GraphPull] | None = None
    pull_request: _GraphPull | None = None


class _GraphError(Struct):
    message: str = ""
    type: str = ""
    path: list[str | int] = []


class _GraphData(Struct, Generic[Node]):
    repository: Node | None = None
    viewer: _Actor | None = None


class _GraphAnswer(Struct, Generic[Node]):
    data: _GraphData[Node] | None = None
    errors: list[_GraphError] = []


def listed_pulls(client: Client, path: str) -> Iterator[ListedPull]:
    """The open pull requests, newest first."""
    size, after, seen = _PAGE, None, set[str | None]()
    while after not in seen:
        try:
            found, sees_checks = _pulls(client, path, QUEUE, size=size, after=after)
        except RefusedError as refusal:
            if refusal.status not in _TOO_SLOW or size <= _SMALLEST_PAGE:
                raise
            size //= 2
            continue
        if found.pull_requests is None:
            break
        yield from (node.value(sees_checks=sees_checks) for node in found.pull_requests.nodes)
        if not found.pull_requests.page_info.has_next_page:
            return
        seen.add(after)
        after = found.pull_requests.page_info.end_cursor
    raise ForgeError(f"GraphQL on {client.host.name} gave no whole list of pull requests")


def activity_of(client: Client, path: str, number: int) -> Activity:
    found, sees_checks = _pulls(client, path, ONE, number=number)
    return (found.pull_request and found.pull_request.value(sees_checks=sees_checks).activity) or Activity()


def issues_numbered(client: Client, path: str, numbers: Sequence[int]) -> dict[int, Issue | None]:
    """None for a number that is no issue. One that the token may not see is left out."""
    issues: dict[int, Issue | None] = {}
    for start in range(0, len(numbers), _ISSUES_AT_ONCE):
        asked = numbers[start : start + _ISSUES_AT_ONCE]
        answer = _ask(client, issues_query(asked), _named(path), _GraphAnswer[dict[str, _GraphIssue | None]])
        found = (answer.data and answer.data.repository) or {}
        missing = {error.path[-1] for error in answer.errors if error.type == "NOT_FOUND" and error.path}
        for number in asked:
            if (issue := found.get(f"n{number}")) or f"n{number}" in missing:
                issues[number] = issue.value(number) if issue else None
    return issues


def viewer(client: Client) -> str:
    data = _ask(client, VIEWER, {}, _GraphAnswer[None]).data
    return data.viewer.login if data and data.viewer else ""


def _pulls(client: Client, path: str, query: str, **variables: object) -> tuple[_Pulls, bool]:
    """What was found, and whether the token may see checks. Any other gap in the answer is an error."""
    answer = _ask(client, query, _named(path) | variables, _GraphAnswer[_Pulls])
    faults = [error.message for error in answer.errors if _ROLLUP not in error.path]
    if faults or not (answer.data and answer.data.repository):
        raise ForgeError(f"GraphQL on {client.host.name} failed: {faults[0][:200] if faults else 'it gave no data'}")
    return answer.data.repository, not answer.errors


def _ask(
    client: Client, query: str, variables: Mapping[str, object], shape: type[_GraphAnswer[Node]]
) -> _GraphAnswer[Node]:
    answer = client.query(f"{client.host.api_url.removesuffix('/v3')}/graphql", query, variables, shape)
    if any(error.type.startswith("RATE_LIMIT") for error in answer.errors):  # which comes with HTTP 200
        raise RateLimitError(f"the rate limit of GraphQL on {client.host.name} is reached", "try again in an hour")
    return answer


def _named(path: str) -> dict[str, object]:
    owner, _, name = path.partition("/")
    return {"owner": owner, "name": name}
