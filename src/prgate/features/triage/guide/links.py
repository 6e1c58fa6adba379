"""The AI policy files that a guide links to, which are part of it."""

import posixpath
from urllib.parse import unquote

from prgate.core.regex import Regex
from prgate.features.triage.guide.model import Page

_TARGET = Regex(r"(?i)(?<![^\s(<\[\"'`])[^\s()<>\[\]\"'`]{1,300}\.(?:md|rst|adoc|txt)\b")
_AI_NAME = Regex(r"(?i)(?:^|[_.-])(?:ai|llms?|genai)(?:[_.-]|policy)")
_ON_A_FORGE = Regex(r"https?://[^/]+/(?P<project>.+?)/(?:-/)?(?:blob|src/branch)/[^/]+/(?P<path>.+)")
_MOST = 3


def ai_policies(page: Page) -> list[tuple[str, str]]:
    """Each as a project's path ("" for a relative link) and the file's path in it. None leads out of its repository."""
    found = []
    for target in _TARGET.findall(page.text):
        name = target.rpartition("/")[2]
        if not _AI_NAME.search(name) or name.lower() == "llms.txt":
            continue
        if hosted := _ON_A_FORGE.fullmatch(target):
            project, path = hosted["project"], hosted["path"]
        elif "://" not in target:
            project, path = "", posixpath.join(posixpath.dirname(page.path), target.removeprefix("link:"))
        else:
            continue
        path = posixpath.normpath(unquote(path)).lstrip("/")
        if not path.startswith("..") and path.isprintable() and "\\" not in path:
            found.append((project, path))
    return list(dict.fromkeys(found))[:_MOST]
