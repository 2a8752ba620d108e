"""The players' site as one zip file, for a host that takes an upload."""

import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from generator.campaign.folder import Campaign
from generator.problems import Problem, Refusal
from generator.progress import Progress
from generator.publish.build import Built, build

#: What itch.io allows in an HTML project: files, bytes in all, bytes in one file, and characters in a path.
MOST_FILES, MOST_BYTES, MOST_FILE_BYTES, LONGEST_PATH = 1000, 500_000_000, 200_000_000, 240
#: Marks a zip as ours, so that a later export may replace it.
_COMMENT = b"Made by Gamerunner"


def write_zip(campaign: Campaign, out: Path, character: str | None, session: int | None, progress: Progress) -> Built:
    """The site is built afresh, so the zip holds nothing old and nothing that was put in its folder by hand."""
    _refuse_to_replace(out)
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch, TemporaryDirectory(prefix=".gamerunner-", dir=out.parent) as beside:
        built = build(campaign, Path(scratch), session, character, progress=progress)
        site = Path(scratch, next(iter(built.sites)))
        files = {file.relative_to(site).as_posix(): file for file in site.rglob("*") if file.is_file()}
        with zipfile.ZipFile(unfinished := Path(beside, "site.zip"), "w") as archive:
            archive.comment = _COMMENT
            for done, name in enumerate(sorted(files), 1):
                entry = zipfile.ZipInfo(name)  # It has no date, so that the same site gives the same bytes.
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, files[name].read_bytes(), zipfile.ZIP_DEFLATED)
                progress("Packing", done, len(files))
        unfinished.replace(out)
        sizes = {name: file.stat().st_size for name, file in files.items()}
    return built._replace(problems=built.problems + [problem.at(str(out)) for problem in host_warnings(sizes)])


def _refuse_to_replace(out: Path) -> None:
    if out.suffix.lower() != ".zip":
        raise Refusal(
            Problem("this is not the name of a zip file", str(out), remedy="give --out a name such as site.zip")
        )
    if out.exists():
        try:
            with zipfile.ZipFile(out) as archive:
                ours = archive.comment == _COMMENT
        except (zipfile.BadZipFile, OSError):
            ours = False
        if not ours:
            raise Refusal(Problem("Gamerunner did not write this", str(out), remedy="choose another name with --out"))


def host_warnings(sizes: dict[str, int]) -> list[Problem]:
    """The limits of itch.io that a site passes. `sizes` has each file's size by its path."""
    largest, longest, total = max(sizes, key=sizes.__getitem__), max(sizes, key=len), sum(sizes.values())
    faults = {
        f"{len(sizes):,} files, and itch.io takes {MOST_FILES:,}": len(sizes) > MOST_FILES,
        f"{total // 10**6:,} MB, and itch.io takes {MOST_BYTES // 10**6}": total > MOST_BYTES,
        f"{largest}, and itch.io takes no file over {MOST_FILE_BYTES // 10**6} MB": sizes[largest] > MOST_FILE_BYTES,
        f"{longest}, and itch.io takes no path over {LONGEST_PATH} characters": len(longest) > LONGEST_PATH,
    }
    remedy = "use another host, such as Netlify or GitHub Pages"
    return [
        Problem(f"this site has {fault}", warning=True, remedy=remedy, code="host-limit")
        for fault, passed in faults.items()
        if passed
    ]
