"""The tables of edges that Cytoscape and Gephi export, which pack several things into one cell."""

import re
from dataclasses import replace

import numpy as np

from ...building.headings import end_columns
from ...core.data.columns import free_name
from ..common.gephi import LISTING, listed_spans
from ..text.cells import as_cells, as_text
from ..text.headers import names_ends
from ..text.lines import SAMPLE
from ..text.sheet import Sheet
from .options import FileOptions

_NAMED_EDGE = re.compile(r"(.+?) \(([^()]*)\) (.+)", re.S)


def is_cytoscapes_header(cells: list[str]) -> bool:
    """Whether these are the headings of Cytoscape's table of edges."""
    headings = {cell.casefold() for cell in cells}
    return bool(headings & {"name", "shared name"} and headings & {"interaction", "shared interaction"})


def with_named_ends(sheet: Sheet, options: FileOptions) -> tuple[Sheet, FileOptions]:
    """Cytoscape has no columns for the ends, but names each edge ``A (interaction) B``."""
    header = [cell.casefold() for cell in sheet.header or []]
    key = next((name for name in ("shared name", "name") if name in header), None)
    if key is None or names_ends(header) or options.source is not None or options.target is not None:
        return sheet, options
    names = as_text(sheet.columns[header.index(key)]).tolist()
    if not names or 2 * sum(bool(_NAMED_EDGE.fullmatch(name)) for name in names[:SAMPLE]) <= len(
        names[:SAMPLE]
    ):
        return sheet, options
    kind = next(
        (header.index(name) for name in ("shared interaction", "interaction") if name in header), None
    )
    if kind is None and len(header) > 1 and key == "name":  # then it may be any name with brackets in it
        return sheet, options
    kinds = [None] * len(names) if kind is None else as_text(sheet.columns[kind]).tolist()
    ends = []
    for row, (name, interaction) in enumerate(zip(names, kinds, strict=True)):
        parts = name.split(f" ({interaction}) ")
        if len(parts) != 2 and (match := _NAMED_EDGE.fullmatch(name)) and name.count(" (") == 1:
            parts = [match[1], match[3]]
        if len(parts) != 2:
            raise sheet.error(row, "has a name that is not like 'A (interaction) B'", "Correct it.")
        ends.append(parts)
    columns = [as_cells([pair[i] for pair in ends], {}) for i in (0, 1)]
    remarks = (*sheet.remarks, f"ends taken from column {key!r}")
    # A column called source often names the database that an interaction came from.
    headings = [*(sheet.header or []), *(free_name(end, header) for end in ("source", "target"))]
    sheet = replace(sheet, header=headings, columns=[*sheet.columns, *columns], remarks=remarks)
    return sheet, replace(options, source=len(header), target=len(header) + 1)


def with_listed_times(sheet: Sheet, options: FileOptions) -> tuple[Sheet, FileOptions]:
    """Gephi lists an edge's times in one cell, with its weights or alone. Each becomes a row of its own."""
    header = [cell.casefold() for cell in sheet.header or []]
    listing = (
        header.index(key)
        for key in ("weight", "timeset", "interval", "time interval", "timestamp")
        if key in header and any(map(LISTING.fullmatch, as_text(sheet.columns[header.index(key)][:SAMPLE])))
    )
    if options.time is not None or (position := next(listing, None)) is None:
        return sheet, options
    texts, has_values = as_text(sheet.columns[position]).tolist(), header[position] == "weight"
    # One bracket may hold two timestamps or an interval. Only intervals come in several, or have no end.
    are_intervals = "interval" in header[position] or any(";" in text or "Infinity" in text for text in texts)
    commas = {text.count(",") for text in texts if text not in ("", "<empty>")}
    if header[position] == "timeset" and not are_intervals and commas == {1}:
        row = next(row for row, text in enumerate(texts) if "," in text)
        advice = "Head the column Interval or Timestamp, whichever it holds; or pass time=False to ignore it."
        raise sheet.error(row, "has a timeset that may be an interval or two timestamps", advice)
    spans = [listed_spans(text, are_intervals, has_values) or [(None, None, text)] for text in texts]
    rows = np.arange(len(spans)).repeat(list(map(len, spans)))
    starts, ends, values = (
        as_cells(["" if span[i] is None else str(span[i]) for of_row in spans for span in of_row], {})
        for i in range(3)
    )
    if not has_values and "weight" in header and len(rows) > len(spans) and (pair := end_columns(header)):
        is_simple = len(set(zip(*(as_text(sheet.columns[i]) for i in pair), strict=True))) == len(spans)
        if is_simple:
            options = options.for_spells()
    columns, headings = [np.asarray(column)[rows] for column in sheet.columns], list(sheet.header or [])
    if has_values:
        columns[position] = values
    else:
        columns[position], headings[position] = np.full(len(rows), "", dtype=object), ""
    is_instant = np.array_equal(starts, ends) and all(as_text(starts))
    times = {"time": starts} if is_instant else {"start": starts, "end": ends}
    sheet = replace(
        sheet, header=[*headings, *times], columns=[*columns, *times.values()], lines=sheet.lines[rows]
    )
    return sheet, replace(options, time=len(headings), end=None if is_instant else len(headings) + 1)
