"""Forgejo, which has Gitea's API and takes Gitea's CI job."""

from prgate.forges.platforms import gitea

PLATFORM = gitea.PLATFORM._replace(
    kind="forgejo",
    title="Forgejo",
    addresses=gitea.PLATFORM.addresses._replace(public_host="codeberg.org"),
    job=None,
    post_job=None,
)
