"""Make one class of several downloads."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ...engine.shared.text import words_of
from .download import SITES, Download, tell_apart
from .submissions import Submission


def merge(downloads: Mapping[str, Download]) -> Download:
    """Return the students of all downloads, which go by their paths. Each student comes once."""
    if len(downloads) == 1:
        return next(iter(downloads.values()))
    origins: dict[Submission, str] = {}
    passed_over: dict[str, str] = {}
    for path, download in downloads.items():
        twins = find_twins(download.submissions, list(origins))
        for new in download.submissions:
            if old := twins.get(new):
                joined, origin = join({old: origins.pop(old), new: path})
                origins[joined] = origin
            else:
                origins[new] = path
        passed_over |= {f"{path}/{name}": why for name, why in download.passed_over.items()}
    layouts = [download.layout for download in downloads.values()]
    layout = next((one for one in layouts if one in SITES), layouts[0])
    return Download(layout, tell_apart(list(origins)), passed_over)


def find_twins(news: list[Submission], olds: list[Submission]) -> dict[Submission, Submission]:
    """Return who of news is who of olds: by a site's id, or else by a name that no other has."""
    by_id = {(old.site, old.id): old for old in olds if old.id}
    twins = {new: by_id[new.site, new.id] for new in news if (new.site, new.id) in by_id}

    by_name: dict[str, list[Submission]] = defaultdict(list)
    for old in olds:
        for key in set(name_keys(old)):
            by_name[key].append(old)
    claims: dict[Submission, list[Submission]] = defaultdict(list)
    for new in news:
        found = {old for key in name_keys(new) for old in by_name[key]}
        found = {old for old in found if not (old.id and new.id and old.site == new.site)}
        if new not in twins and len(found) == 1 and not new.is_nameless:
            claims[found.pop()].append(new)
    taken = set(twins.values())
    return twins | {
        new: old for old, (new, *rest) in claims.items() if not rest and old not in taken
    }


def name_keys(submission: Submission) -> Iterator[str]:
    """Yield each of a student's names run together, with the family name first and last."""
    for words in map(words_of, (submission.name, *submission.aliases)):
        yield from ("".join(words[cut:] + words[:cut]) for cut in range(len(words)))


def join(both: Mapping[Submission, str]) -> tuple[Submission, str]:
    """Return one student's two submissions as one, and the download that holds the later.

    The site's own clock tells which that is, and without one the order of the downloads does.
    """
    earlier, later = both
    if earlier.site == later.site and later.time and earlier.time > later.time:
        earlier, later = later, earlier
    known = earlier if earlier.id and not later.id else later
    note = f"in both {both[earlier]} and {both[later]}, and the later, {both[later]}, counts"
    joined = replace(
        known,
        attempts=later.attempts + earlier.attempts,
        uploaded=earlier.uploaded | later.uploaded,
        uploads=later.uploads or earlier.uploads,
        late=later.late,
        time=later.time,
        notes=[*later.notes, note],
    )
    return joined, both[later]
