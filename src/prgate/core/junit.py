"""Reads JUnit XML, the report that nearly every test runner can write."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, ParseError, fromstring

from prgate.core.errors import PrgateError
from prgate.core.proof import Case, Outcome

_LONGEST_MESSAGE = 500


def read_junit(data: bytes, source: str) -> list[tuple[str, Case]]:
    """Each test case with its `classname`, at any depth: Node puts cases outside any suite. Totals are not trusted."""
    try:
        root = fromstring(data)
    except (ParseError, ValueError, LookupError) as fault:
        raise PrgateError(f"{source} is not XML: {fault}", "give the test runner's JUnit report, whole") from None
    if root.tag not in ("testsuites", "testsuite"):
        raise PrgateError(f"{source} is not a JUnit report", "give a file whose root is <testsuites> or <testsuite>")
    return [(element.get("classname", ""), _case(element)) for element in root.iter("testcase")]


def qualified(classname: str, case: Case) -> Case:
    """The case under its full name. Node gives every case the class `test`."""
    return case._replace(name=".".join(part for part in (classname, case.name) if part and part != "test"))


def merged(cases: Iterable[Case]) -> list[Case]:
    """One case for each name, in a report that lists attempts or a failure's teardown apart."""
    found: dict[tuple[str, str], Case] = {}
    for case in cases:
        earlier = found.setdefault((case.file, case.name), case)
        outcomes = {earlier.outcome, case.outcome}
        if "flaky" in outcomes or ("pass" in outcomes and outcomes & {"fail", "error"}):
            found[case.file, case.name] = case._replace(outcome="flaky")
        elif earlier.outcome == "skip" or case.outcome == "fail":
            found[case.file, case.name] = case
    return list(found.values())


def _case(element: Element) -> Case:
    # A skip comes first: Node reports a failing `todo` test as both, and exits 0.
    signs: dict[str, Outcome] = {
        "skipped": "skip", "failure": "fail", "error": "error", "flakyFailure": "flaky", "flakyError": "flaky",
    }  # fmt: skip
    file, name = element.get("file", ""), element.get("name", "")
    for tag, outcome in signs.items():
        sign = element.find(tag)
        if sign is not None and not (tag == "skipped" and _failed_too(element, sign)):
            message = " ".join(filter(None, (sign.get("type"), sign.get("message") or sign.text)))
            return Case(file, name, outcome, message.strip()[:_LONGEST_MESSAGE])
    return Case(file, name, "skip" if element.get("status") in ("notrun", "disabled") else "pass")


def _failed_too(element: Element, skipped: Element) -> bool:
    """pytest puts each subtest's outcome in the one case."""
    return skipped.get("type") != "todo" and element.find("failure") is not None
