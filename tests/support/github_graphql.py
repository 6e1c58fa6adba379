"""The loopback GitHub's answers to prgate's GraphQL queries, which it tells apart by name."""

import re

_REVIEWS = {"approve": "APPROVED", "request": "CHANGES_REQUESTED"}


def answer_query(hub, query, variables):
    name = re.match(r"query (\w+)", query)[1]
    if name == "Viewer":
        return {"data": {"viewer": {"login": hub.account}}} if hub.account else {"errors": [{"type": "FORBIDDEN"}]}
    if name == "Issues":
        found = {alias: _issue(hub, int(number)) for alias, number in re.findall(r"(\w+): \w+\(number: (\d+)", query)}
        errors = [{"type": "NOT_FOUND", "path": ["repository", alias]} for alias, issue in found.items() if not issue]
        return {"data": {"repository": found}, "errors": errors}
    if name == "One":
        found = {"pullRequest": _pull(hub, hub.pulls[variables["number"]])}
    else:
        after = int(variables["after"] or 10**9)
        left = [pull for _, pull in sorted(hub.pulls.items(), reverse=True) if pull.state == "open"]
        left = [pull for pull in left if pull.number < after]
        page = left[: variables["size"]]
        more = {"hasNextPage": len(left) > len(page), "endCursor": str(page[-1].number) if page else None}
        found = {"pullRequests": {"pageInfo": more, "nodes": [_pull(hub, pull) for pull in page]}}
    errors = [] if hub.sees_checks else [{"type": "FORBIDDEN", "path": ["repository", 0, "statusCheckRollup"]}]
    return {"data": {"repository": found}} | ({"errors": errors} if errors else {})


def _issue(hub, number):
    if number in hub.pulls:
        return {"__typename": "PullRequest", "title": hub.pulls[number].title, "closed": False}
    issue = hub.issues.get(number)
    return issue and {"__typename": "Issue", "title": issue["title"], "body": issue["body"], "author": None}


def _pull(hub, pull):
    opinions, pushed_at = {}, pull.created_at
    for what, who, at in pull.events:
        if what == "push":
            opinions, pushed_at = {who: one | {"commit": {"oid": "0" * 40}} for who, one in opinions.items()}, at
        elif what in _REVIEWS:
            opinions[who] = {"state": _REVIEWS[what], "submittedAt": at, "commit": {"oid": pull.head_commit}}
    states = set(pull.checks.values())
    rollup = "FAILURE" if "failure" in states else "PENDING" if None in states else "SUCCESS"
    head = {"committedDate": pushed_at, "statusCheckRollup": {"state": rollup} if states and hub.sees_checks else None}
    comments = [{"createdAt": at, "author": {"login": who}} for what, who, at in pull.events if what == "comment"]
    commits = [{"message": text, "parents": {"totalCount": 1 + text.startswith("Merge ")}} for text in pull.commits]
    login = pull.author.removesuffix("[bot]")
    return {
        "number": pull.number,
        "title": pull.title,
        "body": pull.body or "",
        "isDraft": pull.draft,
        "url": hub.pull_url(pull.number),
        "createdAt": pull.created_at,
        "updatedAt": pull.updated_at,
        "authorAssociation": pull.association,
        "changedFiles": len(pull.files),
        "mergeable": {None: "UNKNOWN", True: "CONFLICTING", False: "MERGEABLE"}[pull.conflicts],
        "author": {"login": login, "__typename": "User" if login == pull.author else "Bot"},
        "headRefName": pull.branch,
        "headRefOid": pull.head_commit,
        "baseRefName": pull.base,
        "baseRefOid": pull.base_commit,
        "isCrossRepository": bool(pull.fork),
        "headRepository": {"nameWithOwner": pull.fork or hub.path},
        "labels": {"nodes": [{"name": name} for name in pull.labels]},
        "latestOpinionatedReviews": {"nodes": list(opinions.values())},
        "reviews": {"nodes": []},
        "comments": {"nodes": comments[-20:]},
        "commits": {"totalCount": len(commits), "nodes": [{"commit": commit} for commit in commits[:30]]},
        "head": {"nodes": [{"commit": head}]},
    }
