"""Plans each pull request's comment and labels, and sends them if it is given a commenter."""

from collections.abc import Iterator
from contextlib import suppress

from prgate.core.activity import PullComment
from prgate.core.errors import PrgateError
from prgate.core.forge import NotFoundError, Project, Pull
from prgate.core.policy import PostLabels, PostPolicy
from prgate.features.triage.post.plan import Posting, own_comments, plan_comment, with_labels
from prgate.features.triage.post.run.reading import Reading
from prgate.features.triage.result import Triage
from prgate.features.triage.run.forge import revision_of
from prgate.forges.cache import Cache
from prgate.forges.catalog import PLATFORMS
from prgate.forges.commenter import Commenter, UncertainWriteError
from prgate.forges.connect import access_to
from prgate.forges.interface import PATIENT, Forge
from prgate.forges.writing_client import WritingClient
from prgate.workspace import Workspace
from prgate.workspace.forge import token_advice, token_for

_NAME_THE_ACCOUNT = "name it with `account` under [post] in the policy"


def open_commenter(workspace: Workspace, project: Project) -> Commenter:
    host = project.host
    token, advice = token_for(workspace, host), token_advice(workspace, host)
    if not token:
        raise PrgateError(f"--send needs a token for {host.name}", advice)
    client = WritingClient(host, access_to(host, token, advice), Cache(), PATIENT)
    return PLATFORMS[host.kind].commenter(client, project.path)


class Poster:
    """Without a `commenter` it only plans. `notes` gathers what the user should know."""

    def __init__(self, forge: Forge, commenter: Commenter | None, *, labels: bool) -> None:
        self._forge, self._commenter, self._sets_labels = forge, commenter, labels
        self._told: str | None = None
        self.notes: list[str] = []

    def post(self, reading: Reading) -> Iterator[Posting]:
        for triage, pull, policy in reading.pulls:
            # A PR that could not be read has no shortfall on record, which is not the same as none.
            yield Posting(pull.number) if triage.error else self._post(triage, pull, policy)

    def _post(self, triage: Triage, pull: Pull, policy: PostPolicy) -> Posting:
        account, table = self._account(policy), policy.labels if self._sets_labels else PostLabels()
        planned = plan_comment(pull.number, triage, self._own(pull.number, account))
        posting = with_labels(planned, triage, pull.labels, table)
        if not (self._commenter and posting.writes):
            return posting
        now = self._forge.pull(pull.number)
        if now.state != "open" or revision_of(now) != revision_of(pull):
            self.notes.append(f"#{pull.number} changed while it was being read, so it is left for the next run.")
            return Posting(pull.number)
        if posting.comment == "created":
            self._create(self._commenter, posting, account)
        elif posting.comment == "updated":
            self._commenter.update(pull.number, posting.target, posting.text)
        _delete(self._commenter, pull.number, posting.surplus)
        posting = with_labels(planned, triage, now.labels, table)
        if posting.added or posting.removed:
            self._commenter.relabel(pull.number, posting.added, posting.removed)
        return posting

    def _create(self, commenter: Commenter, posting: Posting, account: str) -> None:
        """A write of unknown fate is never repeated, since it may still arrive. Of two comments the older stays."""
        number = posting.number
        try:
            made = commenter.create(number, posting.text)
        except UncertainWriteError as fault:
            if not self._own(number, account):
                raise PrgateError(f"{fault.cause}, and #{number} has no comment yet", "run this again") from None
        else:
            if made.author.casefold() != account.casefold():
                _delete(commenter, number, (made.id,))
                raise PrgateError(f"the token posts as '{made.author}', not as '{account}'", _NAME_THE_ACCOUNT)
        _delete(commenter, number, tuple(comment.id for comment in self._own(number, account)[1:]))

    def _own(self, number: int, account: str) -> list[PullComment]:
        return own_comments(self._forge.comments(number), account) if account else []

    def _account(self, policy: PostPolicy) -> str:
        if self._told is None:
            self._told = self._forge.account()
        account = self._told or policy.account
        unknown = f"{self._forge.project.host.name} does not say which account would post"
        if not account and self._commenter:
            raise PrgateError(unknown, _NAME_THE_ACCOUNT)
        if not account:
            self.notes.append(
                f"{unknown}, so earlier comments were not looked for; give a token, or {_NAME_THE_ACCOUNT}."
            )
        return account


def _delete(commenter: Commenter, number: int, comments: tuple[int, ...]) -> None:
    for comment in comments:
        with suppress(NotFoundError):  # the other run was quicker
            commenter.delete(number, comment)
