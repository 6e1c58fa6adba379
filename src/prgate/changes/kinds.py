"""What kind of file a path is. Claims, checklists, triage and review all ask here."""

from typing import Literal

from prgate.core.globs import matches_any
from prgate.core.policy import Paths
from prgate.core.record import Record
from prgate.core.regex import Regex

FileKind = Literal[
    "test", "docs", "changelog", "ci", "migration", "manifest", "lock", "generated", "instructions", "licence",
    "policy", "code",
]  # fmt: skip


def words(text: str) -> frozenset[str]:
    """A table of words, written as running text."""
    return frozenset(text.split())


class _Places(Record):
    """Where files of one kind live. All is lower case; a stem is a file's name up to its first dot."""

    folders: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    endings: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    prose_stems: frozenset[str] = frozenset()


CODE_EXTENSIONS = words(
    "py pyi pyx js jsx mjs cjs ts tsx mts cts vue svelte astro go rs java kt kts scala groovy clj cljs rb rake erb "
    "php cs fs vb razor cshtml swift m mm dart c h cc cpp cxx hh hpp hxx inl cu sh bash zsh fish ps1 psm1 bat cmd "
    "ex exs erl hs ml lua pl pm r jl zig nim sql proto css scss less tf sol bats d"
)
PROSE_EXTENSIONS = words("md mdx markdown rst adoc asciidoc rdoc pod org textile texi 1 5 7 8")
_NOT_PROSE = CODE_EXTENSIONS | words("json yml yaml toml xml png svg")
_LAYOUTS: dict[FileKind, _Places] = {
    "test": _Places(
        folders=words(
            "test tests __tests__ __test__ testdata test-data test_data testsuite unittest unittests e2e cypress "
            "__snapshots__ __mocks__ __fixtures__ fixtures testfixtures integration_test test_driver step_definitions"
        ),
        names=words("conftest.py tests.py test.py tests.rs test.rs test.js test.ts test.c test.cpp"),
        endings=(".bats", ".snap", ".feature", ".golden", ".phpt", ".robot", ".tftest.hcl", ".t", ".ambr"),
    ),
    "docs": _Places(
        folders=words("doc docs documentation man manual wiki javadoc docsrc"),
        names=words("mkdocs.yml mkdocs.yaml doc.go package-info.java"),
        prose_stems=words("readme contributing install usage faq authors"),
    ),
    "changelog": _Places(
        folders=words(
            "changelog changelogs changelog.d .changelog .changeset .changesets .changes changes.d .chloggen news.d "
            "newsfragments releasenotes release-notes release_notes changelog_unreleased .unreleased unreleased "
            "upcoming_changes whatsnew whats_new"
        ),
        prose_stems=words(
            "changelog changes history news releases release-notes release_notes releasenotes whatsnew whats-new"
        ),
    ),
    "ci": _Places(
        folders=words(".circleci .buildkite .woodpecker .teamcity .tekton .semaphore .azure-pipelines .pipelines .ci"),
        names=words(
            ".travis.yml appveyor.yml .appveyor.yml .drone.yml .cirrus.yml bitbucket-pipelines.yml .woodpecker.yml "
            ".woodpecker.yaml cloudbuild.yaml cloudbuild.yml buildspec.yml codemagic.yaml bitrise.yml codecov.yml "
            ".codecov.yml"
        ),
        endings=("gitlab-ci.yml", "gitlab-ci.yaml", "jenkinsfile"),
        places=(
            "/.github/workflows/", "/.github/actions/", "/.gitea/workflows/", "/.forgejo/workflows/", "/.gitlab/ci/",
            "/.gitlab/prgate.yml", "/azure-pipeline", "/.azure/", "/jenkinsfile.",
        ),
    ),
    "migration": _Places(
        places=("/db/migrate/", "/db/migration/", "/db/changelog/", "/alembic/versions/", "/liquibase/", "/flyway/"),
        endings=(".up.sql", ".down.sql"),
    ),
    "lock": _Places(
        names=words(
            "package-lock.json npm-shrinkwrap.json pnpm-lock.yaml bun.lockb go.sum go.work.sum packages.lock.json "
            "package.resolved cartfile.resolved pylock.toml"
        ),
        endings=(".lock", ".lockfile"),
    ),
    "generated": _Places(
        folders=words("generated __generated__ vendor node_modules third_party third-party"),
        endings=(
            ".min.js", ".min.css", ".js.map", ".pb.go", ".pb.cc", ".pb.h", "_pb2.py", "_pb2.pyi", "_pb2_grpc.py",
            ".g.dart", ".freezed.dart", ".g.cs", ".designer.cs", "_generated.go", ".gen.go", ".gen.ts",
        ),
        places=(".generated.", "/zz_generated", "/generated_"),
    ),
    "licence": _Places(prose_stems=words("license licence copying unlicense")),
    "policy": _Places(names=words("prgate.toml")),
}  # fmt: skip
_MANIFEST_FORMATS = {
    "pyproject.toml": "pyproject", "pipfile": "pipfile", "setup.cfg": "setup.cfg", "setup.py": "setup.py",
    "environment.yml": "conda", "environment.yaml": "conda", "package.json": "npm", "deno.json": "deno",
    "go.mod": "go", "cargo.toml": "cargo", "pom.xml": "maven", "gemfile": "ruby", "gems.rb": "ruby",
    "podfile": "ruby", "composer.json": "composer", "packages.config": "nuget", "package.swift": "swift",
    "pubspec.yaml": "pub", "vcpkg.json": "vcpkg", "conanfile.txt": "conan.txt", "conanfile.py": "conan.py",
    "cmakelists.txt": "cmake", "mix.exs": "mix", "module.bazel": "bazel",
}  # fmt: skip
_MANIFEST_ENDINGS = {
    ".gradle": "gradle", ".gradle.kts": "gradle", ".versions.toml": "catalog", ".sbt": "sbt", ".gemspec": "ruby",
    ".podspec": "ruby", ".csproj": "nuget", ".fsproj": "nuget", ".vbproj": "nuget", ".props": "nuget",
}  # fmt: skip
_TEST_FILE = Regex(
    r"^(?i:tests?)[_-]|[._-](?i:tests?|spec|unittest|e2e|cy)\.|(?:[a-z0-9](?:IT|Spec)|Tests?|TestCase)\.\w+$|^Test[A-Z]"
)
_TEST_FOLDER = Regex(r"(?:[._-](?i:tests?|unittests|e2e)|[a-zI]Tests?)$|^(?i:tests?|e2e)[_-]")
_SPEC_EXTENSIONS = words("rb js ts jsx tsx lua cr")
_FRAGMENT_FOLDERS = words("changes news")
_SCRIPT_EXTENSIONS = CODE_EXTENSIONS | words("xml yml yaml json")
_DATABASE_FOLDERS = words("db database databases sql schema prisma supabase alembic drizzle versions")
_NUMBERED = Regex(r"[vm_]?\d|.{0,20}\d{4}")
_NUMBERED_SCRIPT = Regex(r"\d{4,}[_-]|v\d[\d._]{0,20}__")
_INSTRUCTION_FILES = words(
    "AGENTS.md AGENT.md AGENTS.override.md CLAUDE.md CLAUDE.local.md GEMINI.md SKILL.md copilot-instructions.md "
    ".cursorrules .windsurfrules .clinerules"
)
_INSTRUCTION_PLACES = (
    "/.claude/", "/.agents/", "/.codex/", "/.gemini/", "/.cursor/", "/.windsurf/", "/.clinerules/", "/.kiro/steering/",
    "/.github/instructions/", "/.github/prompts/", "/.github/agents/", "/.github/chatmodes/", "/.github/skills/",
)  # fmt: skip
_DEFAULT_PATHS = Paths()


def extension_of(path: str) -> str:
    """Lower case and without its dot; "" when there is none."""
    stem, _, extension = path.rpartition("/")[2].rpartition(".")
    return extension.lower() if stem else ""


def manifest_format(path: str) -> str | None:
    """The name of the format, if the file declares dependencies."""
    folder, _, name = path.lower().rpartition("/")
    if name.endswith((".txt", ".in")) and ("requirements" in name or folder.endswith("requirements")):
        return "requirements"
    return _MANIFEST_FORMATS.get(name) or next((v for k, v in _MANIFEST_ENDINGS.items() if name.endswith(k)), None)


def is_instructions(path: str) -> bool:
    """Whether coding agents read the file as instructions. Case matters: docs/agents.md is an ordinary page."""
    rooted = f"/{path}"
    in_place = path.endswith((".md", ".mdc")) and any(place in rooted for place in _INSTRUCTION_PLACES)
    return (in_place or path.rpartition("/")[2] in _INSTRUCTION_FILES) and "/node_modules/" not in rooted


def kinds_of(path: str, paths: Paths = _DEFAULT_PATHS) -> frozenset[FileKind]:
    """Every kind that fits; none for plain configuration or data.

    `code` is source of the product itself, so never a test, a docs site's script, CI or generated code.
    """
    lowered = f"/{path.lower()}"
    *folders, name = lowered.split("/")
    extension = extension_of(name)
    stem = "" if extension in _NOT_PROSE else name.partition(".")[0]
    # LICENSE-MIT is a licence, but history-api.md is no changelog.
    shouted = path.rpartition("/")[2][:2].isupper()
    stems = {stem, stem.replace("_", "-").partition("-")[0]} if shouted else {stem}
    kinds = {
        kind
        for kind, layout in _LAYOUTS.items()
        if name in layout.names
        or name.endswith(layout.endings)
        or not layout.folders.isdisjoint(folders)
        or not layout.prose_stems.isdisjoint(stems)
        or any(place in lowered for place in layout.places)
    }
    if extension in CODE_EXTENSIONS:
        kinds.discard("changelog")
    elif not _FRAGMENT_FOLDERS.isdisjoint(folders):
        kinds.add("changelog")
    if _is_named_as_migration(folders, name):
        kinds.add("migration")
    if extension not in _SCRIPT_EXTENSIONS or name == "__init__.py":
        kinds.discard("migration")
    if extension in PROSE_EXTENSIONS:
        kinds.discard("ci")
        kinds.add("docs")
    if _is_named_as_test(path, extension):
        kinds.add("test")
    if "ci" in kinds or ("docs" in kinds and extension in PROSE_EXTENSIONS and stem == "readme"):
        kinds.discard("test")
    if manifest_format(path):
        kinds.add("manifest")
    if is_instructions(path):
        kinds.add("instructions")
    by_policy: dict[FileKind, tuple[str, ...]] = {"test": paths.tests, "docs": paths.docs, "changelog": paths.changelog}
    kinds.update(kind for kind, globs in by_policy.items() if globs and matches_any(path, globs))
    if extension in CODE_EXTENSIONS and kinds <= {"migration"}:
        kinds.add("code")
    return frozenset(kinds)


def _is_named_as_migration(folders: list[str], name: str) -> bool:
    """A product may have a feature called migrations. A database's are numbered, SQL, or in a database's folder."""
    if "migrations" not in folders:
        return name.endswith(".sql") and bool(_NUMBERED_SCRIPT.match(name))
    at = folders.index("migrations")
    is_numbered = any(map(_NUMBERED.match, (*folders[at + 1 : at + 2], name)))
    return is_numbered or name.endswith(".sql") or not _DATABASE_FOLDERS.isdisjoint(folders[at - 1 : at + 2])


def _is_named_as_test(path: str, extension: str) -> bool:
    lowered = path.lower()
    if not any(word in lowered for word in ("test", "spec", "e2e", ".cy.", "it.")):
        return False
    *folders, name = path.split("/")
    if "spec" in folders and (extension in _SPEC_EXTENSIONS or (folders[0] == "spec" and extension == "yml")):
        return True
    if extension in PROSE_EXTENSIONS:
        return False
    if any(_TEST_FOLDER.search(folder) for folder in folders):
        return True
    return extension in CODE_EXTENSIONS and bool(_TEST_FILE.search(name))
