"""The clients cannot reach their makers' services."""

from pathlib import Path


def test_no_route_leads_out():
    assert Path("/proc/self/net/route").read_text().splitlines()[1:] == []
