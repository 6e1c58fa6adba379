"""The hook's PowerShell reader against pwsh, with a stub for gh."""

import pytest

from tests.clients.programs import client, client_folder
from tests.hooks.powershell_forms import DENIED, EXACT
from tests.hooks.reading import fresh_folder, run_with_stubs


def sent(command, home):
    pwsh = client("pwsh")
    variables = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    variables |= {
        "DOTNET_ROOT": f"{client_folder('pwsh')}/lib/dotnet",
        "PATH": f"{home}/bin:{pwsh.parent}:/usr/bin:/bin",
    }
    return run_with_stubs(
        [pwsh, "-NoProfile", "-NonInteractive", "-Command", command], fresh_folder(home), home, variables
    )


@pytest.mark.parametrize(("command", "body"), EXACT.items())
def test_a_known_description_is_the_one_that_pwsh_sends(scratch_home, command, body):
    assert sent(command, scratch_home) == [("T", body)]


@pytest.mark.parametrize("command", DENIED)
def test_a_form_that_is_denied_does_reach_gh(scratch_home, command):
    assert [title for title, _ in sent(command, scratch_home)] == ["T"]
