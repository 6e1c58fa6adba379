"""Runs the criteria's rules over instruction files."""

from collections.abc import Iterable, Iterator

from prgate.core.policy import Policy, Profile
from prgate.core.report import Report, Skipped
from prgate.features.guidelines.library import InstructionFile, Library
from prgate.features.guidelines.rules.criteria import CRITERIA
from prgate.rules.findings import Sighting, report_on


def check_files(library: Library, paths: Iterable[str], policy: Policy, profile: Profile, *, alone: bool) -> Report:
    """`alone` is for `prgate guidelines` itself, where rules have their strict severity but can still be suppressed."""
    files = [library.files[path] for path in paths]
    reports = [
        report_on(
            file.document,
            _sightings(file, policy, "strict" if alone else profile),
            path=file.path,
            final=policy.no_ignore,
            suppressible=profile != "strict",
        )
        for file in files
    ]
    return Report(
        findings=tuple(finding for report in reports for finding in report.findings),
        skipped=tuple(_skipped(library)),
        suppressed=tuple(entry for report in reports for entry in report.suppressed),
        notes=tuple(note for report in reports for note in report.notes),
        chars=sum(len(file.document.source) for file in files),
        profile=profile,
    )


def _sightings(file: InstructionFile, policy: Policy, profile: Profile) -> Iterator[Sighting]:
    for rule, _, follows_change, _ in CRITERIA:
        level = rule.level(policy, profile)
        whole = follows_change or file.revision is None
        if level != "off" and (whole or (file.revision and file.revision.added)):
            hits = rule.check(file, rule.options_under(policy))
            yield from ((rule, level, hit) for hit in hits if whole or (hit.span and file.adds(hit.span)))


def _skipped(library: Library) -> Iterator[Skipped]:
    if not library.is_listed:
        yield Skipped("references", "the repository's files are not known")
    for path in sorted(library.tasks.unread):
        yield Skipped("references", f"{path} could not be read, so its targets or scripts are not known")
    for path in sorted(library.contents.unread | (library.versions.unread - library.tasks.unread)):
        yield Skipped("references", f"{path} could not be read, so its names, lines or versions are not known")
