"""Files of survey rows: a row for each respondent, and columns such as friend1, friend2, ..."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...building.surveys.nominations import build_survey, chosen_survey, refuse_edge_columns
from ...building.surveys.recognition import Survey, find_survey, heading_series, refuse_survey
from ...building.tables import Table
from ...core.graph import Graph
from ...core.nodes import object_array
from ...core.types import Array
from ..text.cells import MISSING, as_attribute, as_cells, as_text, is_number
from ..text.declarations import Preamble
from ..text.dialect import find_dialect
from ..text.headers import ROW_NUMBERS, TITLE_ROWS, names_ends
from ..text.lines import Dialect, Row, blanked, filled, offset_of
from ..text.sheet import Sheet, read_sheet
from .columns import exact_names
from .node_table import named_ends
from .options import FileOptions

_TOP = 2**16  # characters in which the header is looked for, so that a huge file is not split for it


@dataclass(frozen=True)
class _Padded(Dialect):
    """People who type such a file end each row at its last nominee."""

    width: int = 0

    def split(self, line: str, *more: Any) -> list[str]:
        cells = super().split(line, *more)
        return cells + [""] * (self.width - len(cells))


def read_survey(preamble: Preamble, file: str, options: FileOptions, *, may_infer: bool) -> Graph | None:
    """The graph, if ``target`` is a list, or if the table is plainly a survey and one ``may_infer`` so."""
    is_listed = isinstance(options.target, list | tuple | range)
    if not is_listed and (options.target is not None or options.header is False):
        return None
    if (sheet := _survey_sheet(preamble, file, options, is_listed)) is None:
        return None
    used = sheet.used()
    names = [heading or None for heading in sheet.header or [""] * len(sheet.columns)]
    cells = [as_text(column) for column in sheet.columns]
    columns = Table(
        names, lambda i: [cell if cell.casefold() not in MISSING else "" for cell in cells[i]], sheet.place
    )
    if is_listed:
        survey = chosen_survey(columns, options.source, options.target)
    else:
        source = None if options.source is None else columns.position(options.source, "source")
        if (found := find_survey(columns, source)) is None:
            return None
        if not may_infer:
            refuse_survey(columns, source)
        survey = found
    refuse_edge_columns(options)
    _refuse_footnote(sheet, cells, survey)
    is_numbered = (
        sheet.header is not None
        and ROW_NUMBERS.fullmatch(sheet.header[used[0]])
        and all(map(str.isdecimal, cells[used[0]]))
    )
    kept = sorted({*used[bool(is_numbered) :], survey.source, *survey.targets})
    typed, node_data = _typed(sheet, survey, kept, options)
    columns = Table([names[i] for i in kept], lambda i: typed[kept[i]], sheet.place, origin=kept)
    questions = {stem: list(map(kept.index, run)) for stem, run in survey.questions.items()}
    survey, options = Survey(kept.index(survey.source), questions), replace(options, node_data=node_data)
    return build_survey(columns, survey, options, sheet.remarks)


def _refuse_footnote(sheet: Sheet, cells: list[Array], survey: Survey) -> None:
    """Rows may end early, so a note below the table's only empty line would pass for a respondent."""
    gaps = np.flatnonzero(np.diff(sheet.lines) > 1) + 1
    if len(gaps) != 1 or any(any(cell[gaps[0] :]) for i, cell in enumerate(cells) if i != survey.source):
        return
    if not set(cells[survey.source][gaps[0] :]) & set().union(*(cells[i] for i in survey.targets)):
        advice = "Remove it if it is a note, or the empty line above it if it is a respondent."
        raise sheet.error(int(gaps[0]), "stands apart below the table", advice)


def _survey_sheet(preamble: Preamble, file: str, options: FileOptions, is_listed: bool) -> Sheet | None:
    """The table below a row of numbered or wanted headings. Without one, None unless ``is_listed``."""
    text, given = preamble.text, [options.source, *options.target] if is_listed else []
    wanted = {label.strip().casefold() for label in given if isinstance(label, str)}

    def is_header(cells: list[str]) -> bool:
        if wanted:
            return wanted <= {cell.casefold() for cell in cells}
        return filled(cells) > 2 and bool(heading_series(cells)) and not any(map(is_number, cells))

    # A typed file may have so many short rows that only its header shows the separator.
    top = text[: text.find("\n", _TOP) + 1 or len(text)].split("\n")[: 4 * TITLE_ROWS]
    marks = (
        [declared] if (declared := options.delimiter or preamble.delimiter) else ["\t", ";", ",", "|", " "]
    )
    found = (
        (Row(number, cells), mark)
        for number, line in enumerate(top, 1)
        for mark in marks
        if is_header(
            cells := [cell.strip(' "') for cell in (line.split(mark) if mark != " " else line.split())]
        )
    )
    head, mark = next(found, (None, options.delimiter or preamble.delimiter))
    if not is_listed and (head is None or not _is_below_title(top[: head.line - 1], head, mark)):
        return None
    start = 1 if head is None or options.header is False else head.line
    has_title = any(line.strip(' \t,;|"') and line[0] not in "#%" for line in top[: start - 1])
    text = blanked(text, offset_of(text, start))
    dialect = find_dialect(text, file, mark, options.comments)
    if not (sample := dialect.sample(text)):
        return None
    has_header = bool(wanted) or head is not None if options.header is None else options.header
    if options.header is None and not has_header:
        raise dialect.error(
            sample[0].line, "may be a header or a respondent. Pass header=True or header=False."
        )
    width = len(sample[0].cells) if has_header else max(len(row.cells) for row in sample)
    sheet = read_sheet(text, _Padded(**vars(dialect), width=width), has_header, min_width=1)
    if has_title:
        sheet = replace(sheet, remarks=(f"title above line {start} skipped", *sheet.remarks))
    return sheet


def _is_below_title(above: list[str], head: Row, mark: str | None) -> bool:
    """Whether the lines above a row are a title, rather than the top of a table that it is a row of."""
    lines = [line for line in above if line.strip() and line[0] not in "#%"]
    if len(lines) >= TITLE_ROWS or any(
        names_ends(re.split("[\t;,| ]", line.replace('"', ""))) for line in lines
    ):
        return False
    if mark == " ":  # words cannot be counted against fields
        return not (lines and above[-1].strip()) and not re.search("[\t;,|]", "".join(head.cells))
    return all(sum(map(bool, line.split(mark))) < filled(head.cells) for line in lines)


def _typed(sheet: Sheet, survey: Survey, kept: list[int], options: FileOptions) -> tuple[dict[int, Any], Any]:
    """The columns as names and attributes, and ``node_data``. NA is nobody, unless NA has a row."""
    positions, respondents = [survey.source, *survey.targets], set(as_text(sheet.columns[survey.source]))
    present, names = [], []
    for i in positions:
        texts = as_text(sheet.columns[i])
        blanks = {text for text in set(texts) if text.casefold() in MISSING and text not in respondents} | {
            ""
        }
        present.append([row for row, text in enumerate(texts) if text not in blanks])
        # pandas writes 7 as 7.0 in a column with gaps.
        spelled = [
            text[:-2] if text.endswith(".0") and text not in respondents and text[:-2].isdecimal() else text
            for text in texts[present[-1]]
        ]
        names.append(exact_names(as_cells(spelled, {}), replace(sheet, lines=sheet.lines[present[-1]])))
    names, node_data = named_ends(names, options, None)
    typed: dict[int, Any] = {}
    for i, rows, named in zip(positions, present, names, strict=True):
        typed[i] = object_array([None] * len(sheet.lines))
        typed[i][rows] = named
    for i in set(kept) - set(positions):
        typed[i] = as_attribute(sheet.columns[i], options.decimal, sheet.dialect.delimiter, sheet.place)
    return typed, node_data
