"""The pages that a guide links to, which are part of it."""

import posixpath
from typing import NamedTuple
from urllib.parse import unquote

from prgate.core.regex import Regex
from prgate.features.triage.guide.model import Page

_TARGET = Regex(
    r"(?i)(?P<opener>\]\( ?<?|\]: +<?|<|href=[\"']|(?:link|xref):|(?<![^\s(\[\"'`]))"
    r"(?P<target>[^\s()<>\[\]\"'`]{1,300}\.(?:md|markdown|rst|adoc|txt))\b(?P<anchor>#[\w-]{1,100})?"
)
_AI_NAME = Regex(r"(?i)(?:^|[_.-])(?:ai|llms?|genai)(?:[_.-]|policy)")
# These speak to someone other than a contributor, or of something other than a pull request.
_OTHER_MATTER = Regex(
    r"(?i)conduct|licen[sc]e|copying|security|template|governance|maintain|releas|roadmap|support|requirements.*\.txt"
    r"|(?:^|/)(?:change(?:s|log)|history|news|authors|contributors|notice|agents|claude|gemini|llms|cmakelists)\.\w+$"
)
_ON_A_FORGE = Regex(r"https?://[^/]+/(?P<project>.+?)/(?:-/)?(?:blob|src/branch)/[^/]+/(?P<path>.+)")


class Link(NamedTuple):
    """`project` is a project's path, or "" for a relative link. `path` is the file's in it."""

    project: str
    path: str
    is_ai_policy: bool


def links_in(page: Page) -> list[Link]:
    """AI policies first, which count even where they are only named. None leads out of its repository."""
    found = []
    for match in _TARGET.finditer(page.text):
        target = match["target"]
        name = target.rpartition("/")[2].lower()
        is_ai_policy = bool(_AI_NAME.search(name)) and name != "llms.txt"
        if hosted := _ON_A_FORGE.fullmatch(target):
            project, path = hosted["project"], hosted["path"]
        elif "://" not in target and (match["opener"] or is_ai_policy):
            project, path = "", posixpath.join(posixpath.dirname(page.path), target)
        else:
            continue
        path = posixpath.normpath(unquote(path)).lstrip("/")
        is_readme = name.startswith("readme.") and "contribut" not in f"{path}{match['anchor']}".lower()
        is_wanted = is_ai_policy or not (is_readme or _OTHER_MATTER.search(path))
        if is_wanted and not path.startswith("..") and path.isprintable() and "\\" not in path:
            found.append(Link(project, path, is_ai_policy))
    return sorted(dict.fromkeys(found), key=lambda link: not link.is_ai_policy)
