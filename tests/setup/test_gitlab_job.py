"""The job that `install gitlab` writes, beside a team's own."""

import pytest
import yaml

TESTS = "test:\n  script: make test\n"
FOR_MERGE_REQUESTS = '  rules:\n    - if: $CI_PIPELINE_SOURCE == "merge_request_event"\n'


def advice(box):
    left = box.json("install", "gitlab", "--source", "git+https://example.invalid/prgate@v1")["left_to_do"]
    return next((step for step in left if "second pipeline" in step), "")


@pytest.mark.parametrize("pipeline", [TESTS, f"{TESTS}lint:\n{FOR_MERGE_REQUESTS}"])
def test_a_second_pipeline_is_warned_of_until_the_advice_is_taken(box, pipeline):
    box.start_feature({".gitlab-ci.yml": pipeline})
    rules = yaml.safe_load(advice(box).partition("\n\n")[2])
    box.write({".gitlab-ci.yml": pipeline + yaml.safe_dump(rules)})
    assert not advice(box)


def test_drafts_are_checked_and_the_default_branch_gets_a_report(box):
    box.start_feature()
    assert not advice(box)
    jobs = yaml.safe_load((box.repo / ".gitlab/prgate.yml").read_text())
    assert "--drafts" in jobs["prgate"]["script"][-1]
    assert jobs["prgate-baseline"]["artifacts"]["reports"] == jobs["prgate"]["artifacts"]["reports"]
