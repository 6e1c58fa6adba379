"""`prgate check` in the less usual shapes of a repository."""

from prgate.git import Repository
from tests.support.sandbox import GOOD


def test_a_link_in_a_commit_is_read_as_the_file_that_it_leads_to(box):
    box.start_feature()
    for name, target in {"template.md": "shared/form.md", "lost.md": "absent.md", "outside.md": "../x.md"}.items():
        (box.repo / name).symlink_to(target)
    box.git("add", "--all")
    box.commit({"shared/form.md": "## Why\n"})
    tree = Repository(str(box.repo)).tree("HEAD")
    assert [tree.read(name) for name in ("lost.md", "outside.md", "template.md")] == [None, None, b"## Why\n"]


def test_the_object_reader_ends_git_even_when_its_pipe_was_closed_first(box):
    box.start_feature()
    reader = Repository(str(box.repo)).objects
    process = reader._process
    process.input.close()
    del reader
    assert process.returncode is not None
    assert process.output.closed


def test_a_detached_checkout_of_the_base_has_no_diff_to_be_empty(box):
    box.start_feature()
    box.git("checkout", "--detach", "main")
    result = box.json("check", "-", stdin=GOOD, code=0)
    assert result["skipped"] == [{"check": "claims", "reason": "this is the base branch, origin/main"}]


def test_a_shallow_clone_of_the_branch_alone_is_an_error_whose_remedy_works(box):
    box.start_feature()
    branch, clone = box.git("branch", "--show-current"), box.repo.parent / "clone"
    box.git("checkout", "main")
    box.git("clone", "--depth=1", "--branch", branch, box.repo.as_uri(), str(clone))
    error = box.json("check", "-", stdin=GOOD, cwd=clone, code=2)["error"]
    box.run("bash", "-c", error.split("`")[1], cwd=clone, code=0)
    assert box.json("check", "-", stdin=GOOD, cwd=clone, code=0)["base"] == "origin/main"


def test_a_link_to_a_folder_of_the_repository_is_inside_it(box):
    box.start_feature(base={"tools/run.sh": "true\n"})
    link = box.repo.parent / "link"
    link.symlink_to(box.repo / "tools")
    assert box.json("check", "-", "--repo", str(link), stdin=GOOD, code=0)["base"] == "origin/main"


def test_a_diffstat_is_not_taken_for_a_list_of_paths(box):
    box.start_feature()
    box.write({"stat.txt": box.git("diff", "--stat", "main")})
    assert "neither a unified diff" in box.json("check", "-", "--diff", "stat.txt", stdin=GOOD, code=2)["error"]
