"""The table of forges. Every other list of them, or of their hosts, tokens and jobs, is derived from it."""

from prgate.forges.platforms import forgejo, gitea, github, gitlab

PLATFORMS = {one.kind: one for one in (github.PLATFORM, gitlab.PLATFORM, gitea.PLATFORM, forgejo.PLATFORM)}
CI_JOBS = {str(kind): one.job for kind, one in PLATFORMS.items() if one.job}
POST_JOBS = {str(kind): one.post_job for kind, one in PLATFORMS.items() if one.post_job}
