"""PowerShell: what can be known is read, and what cannot is denied."""

import json

import pytest

from prgate.__main__ import may_concern_a_pr
from tests.hooks.asking import denial, payload
from tests.hooks.powershell_forms import DENIED, EXACT
from tests.hooks.reading import fresh_folder, read


@pytest.mark.parametrize(("command", "body"), EXACT.items())
def test_known(scratch_home, command, body):
    assert read(command, fresh_folder(scratch_home), powershell=True) == [("T", body)]


@pytest.mark.parametrize("command", [*DENIED, "gh pr create -b " + "@'\nx' " * 20_000], ids=lambda text: text[:70])
def test_denied_as_unknown(box, command):
    assert may_concern_a_pr(json.dumps(payload(command, "/")).encode())
    reason = denial(box, command, fresh_folder(box.home), tool_name="PowerShell")
    assert "cannot be read" in reason or "cannot be checked" in reason


@pytest.mark.parametrize(
    "command",
    [
        "$a = 'pr', 'view'; gh @a",
        "gh pr view $number @flags",
        "gh pr edit $number --add-label $label",
        'gh api "repos/$repository/pulls/7"',
        "iex 'gh pr list'",
        "Start-Process gh -ArgumentList 'pr view --web'",
        "Start-Process notepad; git commit -m 'Explain gh pr create'",
    ],
)
def test_left_alone(box, command):
    assert not denial(box, command, tool_name="PowerShell")
