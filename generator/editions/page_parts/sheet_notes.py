"""A note's text for paper, and the part of it that goes under Notes on a character's sheet."""

import re

from generator.editions.cut import SECRET_CLOSES, SECRET_OPENS
from generator.editions.pages import Page
from generator.editions.plug_ins.scripts import left_out, scripts
from generator.editions.plug_ins.tidying import LEFT_OUT, tidy
from generator.editions.queries import NO_RESULTS
from generator.people.inline_numbers import sheet_fields
from generator.text.inline_fields import with_fields_shown

_EMPTY_SECTION = re.compile(r"(?m)^(#{1,6}) .*(?=\n\s*(?:\Z|(?!\1#)#+ )|\Z)")
_MARGIN = re.compile(r"[ \t>]*(?:[-*+] )?")


def without_controls(page: Page) -> Page:
    """The page without its editing controls, or the rows, callouts and sections that held nothing else.

    Only the GM's pages have any. On paper they would be labels with nothing beside them.
    """
    found = scripts(page.text)
    others = [script.start for script in found if script.name != "inline control"]
    if len(others) == len(found):
        return page
    return page._replace(text=tidy(left_out(page.text, keep=others)), written=page.written or page.text)


def sheet_notes(page: Page, shows_typed_fields: bool) -> str:
    """The page's text without scripts, empty queries and sections, or the fields that the sheet shows already."""
    shown = _lines_of_fields(page.written or "") if shows_typed_fields else {}
    text = "\n".join(shown.get(line, line) for line in page.prose.split("\n"))
    text = tidy(left_out(text).replace(f"{SECRET_OPENS}{NO_RESULTS}{SECRET_CLOSES}", LEFT_OUT))
    return tidy(_EMPTY_SECTION.sub(rf"\g<0>\n\n{LEFT_OUT}\n", text))


def _lines_of_fields(written: str) -> dict[str, str]:
    """Each line that holds only such fields, as it reads on the page, with what stands in for it."""
    found = {}
    for line in (line for line in written.split("\n") if "::" in line):
        rest, fields = line, sheet_fields(line)
        for field in reversed(fields):
            rest = rest[: field.start] + rest[field.end :]
        if fields and not re.search(r"\w", rest) and (margin := _MARGIN.match(line)):
            found[with_fields_shown(line)] = margin[0] + LEFT_OUT
    return found
