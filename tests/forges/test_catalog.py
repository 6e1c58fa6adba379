"""What must hold of every forge's record."""

import subprocess
import sys
from typing import get_args

import pytest

from prgate.core.diff import FileChange
from prgate.core.platform_names import ForgeKind
from prgate.core.policy import Policy
from prgate.features.review.scope import is_protected
from prgate.forges.address import project_at, read_reference
from prgate.forges.catalog import CI_JOBS, PLATFORMS
from prgate.system.files import WorkingTree
from prgate.workspace.templates import template_paths

each_platform = pytest.mark.parametrize("platform", PLATFORMS.values(), ids=PLATFORMS)


def test_each_kind_that_settings_accept_has_a_record():
    assert sorted(PLATFORMS) == sorted(get_args(ForgeKind))


@each_platform
def test_its_public_host_and_its_pull_requests_address_are_known(platform):
    project = f"https://{platform.addresses.public_host}/tram/fares"
    assert project_at(project, []).host.kind == platform.kind
    assert read_reference(f"{project}/{platform.addresses.pull_page}/7")[1:3] == ("tram/fares", 7)


@each_platform
def test_the_template_that_init_writes_is_found_again(platform, tmp_path):
    (tmp_path / platform.new_template).parent.mkdir(parents=True)
    (tmp_path / platform.new_template).write_text("Why?")
    tree = WorkingTree(str(tmp_path))
    assert template_paths(tree, tree.entries([""])) == [platform.new_template]


@pytest.mark.parametrize("job", CI_JOBS.values(), ids=CI_JOBS)
def test_its_ci_job_is_protected_in_review(job):
    assert is_protected(FileChange(job.path, "modified"), Policy())


def test_the_table_loads_no_slow_library():
    script = "import sys, prgate.workspace.forge; print(sorted({'httpx', 'msgspec'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
