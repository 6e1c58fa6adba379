"""What must hold of every agent's record."""

import pkgutil

import pytest

from prgate.__main__ import is_agent
from prgate.agents import supported
from prgate.agents.catalog import AGENTS
from prgate.core.diff import FileChange
from prgate.core.policy import Policy
from prgate.features.review.scope import is_protected


def test_the_table_lists_each_record_under_the_name_of_its_file():
    assert sorted(AGENTS) == sorted(module.name for module in pkgutil.iter_modules(supported.__path__))


def test_the_idle_hook_knows_the_agents_and_nothing_else():
    assert all(map(is_agent, AGENTS))
    assert not any(map(is_agent, ("pre-push", "--help", "claud", "Claude", "__init__", "../catalog", "")))


@pytest.mark.parametrize("agent", AGENTS.values(), ids=AGENTS)
@pytest.mark.parametrize("folder", ["", "services/fares/"])
def test_an_agents_hook_file_is_protected_in_review(agent, folder):
    assert is_protected(FileChange(folder + agent.settings, "modified"), Policy())
    assert not is_protected(FileChange(f"{folder}{agent.skills}/notes.json", "modified"), Policy())
