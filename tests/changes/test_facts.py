import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.changes.facts import facts_of
from prgate.changes.kinds import kinds_of
from prgate.core.diff import Diff, FileChange, Hunk
from prgate.core.patch import read_diff
from prgate.core.policy import Paths
from prgate.git import Repository
from prgate.workspace.change import change_between
from tests.support.diffs import diff_of

KINDS = {
    "test": "tests/a.py a/test_b.py a_test.go a.test.tsx a.spec.js __tests__/a.js src/test/java/A.java LoanIT.java "
    "spec/a_spec.rb Acme.Tests/A.cs Tests/AcmeTests/A.swift a_test.dart a_unittest.cc LoanTest.php testdata/a.json "
    "app/src/androidTest/A.kt",
    "code": "latest.py attestation/a.go Contest.java run-gtest.ps1 src/history.js src/license.py Audit.java",
    "docs": "README docs/conf.py guide.rst docs/agents.md docs/history-api.md",
    "changelog": "CHANGELOG.md NEWS .changeset/a.md changelog.d/1.fix newsfragments/1.bugfix .chloggen/a.yaml",
    "ci": ".github/workflows/test.yml .gitlab-ci.yml Jenkinsfile .circleci/config.yml azure-pipelines.yml",
    "migration": "a/migrations/0002_a.py db/migrate/1_a.rb db/migration/V1__a.sql alembic/versions/a.py",
    "lock": "uv.lock go.sum pnpm-lock.yaml Package.resolved",
    "generated": "a.pb.go vendor/a/a.go a.min.js",
    "instructions": "AGENTS.md a/CLAUDE.md .cursor/rules/a.mdc .github/instructions/a.md",
    "licence": "LICENSE LICENSE-MIT COPYING licence.txt",
}
# A manifest with a slot, and a line that fills it with a dependency. Each has "1" in its version.
MANIFESTS = [
    ("requirements-dev.txt", "click\n{}", "money[fx]>=1.0 ; python_version > '3'"),
    ("pyproject.toml", '[project]\ndependencies = [\n  "a",\n  "b",\n  "c",\n  "d",\n{}]\n', '  "money>=1.0",'),
    ("pyproject.toml", "[tool.poetry.group.dev.dependencies]\n{}", 'money = {{ version = "^1.0" }}'),
    ("Pipfile", "[packages]\n{}", 'money = "==1.0"'),
    ("setup.py", 'setup(\n  name="a",\n  install_requires=[\n{}  ],\n)\n', '    "money>=1.0",'),
    ("setup.cfg", "[options]\ninstall_requires =\n    a\n{}", "    money>=1.0"),
    ("environment.yml", "dependencies:\n  - a\n{}", "  - money=1.0"),
    (
        "package.json",
        '{{\n"devDependencies": {{\n"a": "2",\n"b": "2",\n"c": "2",\n{}"z": "2"\n}}\n}}\n',
        '"money": "^1.0.0",',
    ),
    ("go.mod", "module a\n\nrequire (\n{})\n", "\texample.org/money v1.0.0"),
    ("Cargo.toml", "[target.'cfg(unix)'.dependencies]\n{}", 'money = {{ version = "1.0", features = ["fx"] }}'),
    ("Cargo.toml", '[package]\nname = "a"\n{}', '[dependencies.money]\nversion = "1.0"'),
    (
        "pom.xml",
        "<dependencies>\n{}</dependencies>\n",
        "<dependency>\n<artifactId>money</artifactId>\n<version>1.0</version>\n</dependency>",
    ),
    ("build.gradle.kts", "dependencies {{\n{}}}\n", '  testImplementation("org.acme:money:1.0")'),
    ("gradle/libs.versions.toml", "[libraries]\n{}", 'money = "org.acme:money:1.0"'),
    ("build.sbt", "{}", 'libraryDependencies += "org.acme" %% "money" % "1.0"'),
    ("a.gemspec", "{}", '  spec.add_dependency "money", "~> 1.0"'),
    ("composer.json", '{{\n"require": {{\n{}"php": "^8"\n}}\n}}\n', '"acme/money": "^1.0",'),
    ("A.csproj", "<ItemGroup>\n{}</ItemGroup>\n", '<PackageReference Include="Money" Version="1.0" />'),
    ("Package.swift", "dependencies: [\n{}]\n", '.package(url: "https://example.org/a/money.git", from: "1.0"),'),
    ("pubspec.yaml", "dependencies:\n  a: any\n  b: any\n  c: any\n  d: any\n{}", "  money: ^1.0"),
    ("conanfile.py", "def requirements(self):\n{}", '    self.requires("money/1.0")'),
    ("CMakeLists.txt", "project(a)\n{}", "find_package(Money 1.0 REQUIRED)"),
]


def changes(path, old, new, whole=False):
    file = read_diff(diff_of({path: (old, new)})).files[0]
    found = facts_of(Diff([file._replace(before=old, after=new) if whole else file]), Paths()).dependencies
    return [[dependency.name.lower()[-5:] for dependency in group] for group in found]


@pytest.mark.parametrize(("kind", "path"), [(kind, path) for kind, paths in KINDS.items() for path in paths.split()])
def test_kinds(kind, path):
    assert kind in kinds_of(path)
    assert kinds_of(path) - {kind} <= {"docs", "code"}


@pytest.mark.parametrize("whole", [False, True], ids=["hunks", "whole"])
@pytest.mark.parametrize(("path", "frame", "line"), MANIFESTS, ids=[row[0] for row in MANIFESTS])
def test_a_dependency_is_added_bumped_and_removed(path, frame, line, whole):
    without, first, second = (
        frame.format(text) for text in ("", f"{line.format()}\n", f"{line.format()}\n".replace("1", "7"))
    )
    assert changes(path, without, first, whole) == [["money"], [], []]
    assert changes(path, first, second, whole) == [[], ["money"], []]
    assert changes(path, first, without, whole) == [[], [], ["money"]]


@pytest.mark.parametrize(
    ("path", "frame", "line"),
    [
        ("go.mod", "require (\n{})\n", "\texample.org/money v1.0.0 // indirect\n"),
        ("Cargo.toml", "[dependencies]\n{}", 'money = { path = "../money" }\n'),
        ("Cargo.toml", "[package]\na = 1\nb = 1\nc = 1\nd = 1\n{}", "license.workspace = true\n"),
        ("package.json", '{{"dependencies": {{\n{}"a": "1"}}}}\n', '"money": "workspace:*",\n'),
        ("package.json", '{{"scripts": {{\n{}"a": "b"}}}}\n', '"money": "money --all",\n'),
        ("pyproject.toml", 'keywords = [\n"a",\n"b",\n"c",\n"d",\n{}]\n', '"money",\n'),
        ("pom.xml", "<plugins>\n{}</plugins>\n", "<plugin><artifactId>money</artifactId></plugin>\n"),
        ("A.csproj", "<ItemGroup>\n{}</ItemGroup>\n", '<!-- <PackageReference Include="Money" /> -->\n'),
        ("Gemfile", 'gem "a"\n{}', '# gem "money"\n'),
    ],
)
def test_what_is_no_new_dependency(path, frame, line):
    assert changes(path, frame.format(""), frame.format(line))[0] == []


def test_a_dependency_that_moves_between_manifests_is_not_new():
    diff = read_diff(diff_of({"requirements.txt": ("Py_Money==1\n", None), "Pipfile": '[packages]\npy-money = "*"\n'}))
    assert not facts_of(diff, Paths()).dependencies.added


@given(
    st.sampled_from([row[0] for row in MANIFESTS]),
    st.lists(st.text("ab1.\"'[]{}<>/=:,-# \t", max_size=12) | st.sampled_from([row[2] for row in MANIFESTS])),
    st.booleans(),
)
def test_unchanged_lines_of_any_shape_change_no_dependency(path, lines, whole):
    text = "\n".join(lines) if whole else None
    file = FileChange(path, "modified", (Hunk(9, 9, "", tuple(f" {line}" for line in lines)),), before=text, after=text)
    assert facts_of(Diff([file]), Paths()).dependencies == ((), (), ())


def test_git_supplies_whole_manifests_so_an_override_is_no_dependency(tmp_path):
    def commit(extra):
        pins = "".join(f'"{name}": "1.0.0",\n' for name in (*"abcdef", *extra))
        (tmp_path / "package.json").write_text(f'{{"overrides": {{\n{pins}"z": "1.0.0"\n}}}}\n')
        for command in ("init -q", "add package.json", "-c user.name=a -c user.email=a@example.org commit -qm a"):
            subprocess.run(["git", *command.split()], cwd=tmp_path, check=True)
        return repository.resolve("HEAD")

    repository = Repository(str(tmp_path))
    base, head = commit([]), commit(["money"])
    assert facts_of(repository.diff(base, head), Paths()).dependencies.added[0].guessed
    assert not facts_of(change_between(repository, "main", base, head).diff, Paths()).dependencies.added
