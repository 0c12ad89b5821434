"""The sheets of an Excel workbook as CSV text, in which line numbers are row numbers."""

import datetime
import io
import itertools
import posixpath
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any
from xml.etree import ElementTree

from ...core.errors import FileFormatError, LimitError
from ...core.extras import require
from ...core.threads.meter import paced, portion
from ..archives import open_archive
from ..limits import MAX_CELLS
from ..source import Source, Text, naming, read_unzipped, source_name

_OLD_FORMAT = b"\xd0\xcf\x11\xe0"
_WHAT = "an Excel workbook"
_PLAIN = re.compile(r"[\w.+-]+")
_ROW_COST = 10  # in cells, so that millions of empty rows meet the limit too
_TOP_ROWS = 100  # from which a sheet's part in the workbook is judged; most sheets are read no further
# What openpyxl does not tell when it streams a sheet: merged ranges, and formulas that have no value.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')
_UNCOMPUTED = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f\b[^>]*?(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


class Worksheet:
    """The cells of a sheet as text, with empty rows but without the empty cells that end a row."""

    def __init__(self, file: str, sheet: Any, data: bytes, part: str) -> None:
        self.file, self.title, self.is_hidden = file, sheet.title, sheet.sheet_state != "visible"
        self._data, self._part, self._stream = data, part, _rows(sheet)
        with _reading(file, data):
            self.top = list(itertools.islice(self._stream, _TOP_ROWS))
            while not any(self.top) and (more := list(itertools.islice(self._stream, _TOP_ROWS))):
                self.top += more

    @cached_property
    def rows(self) -> list[list[str]]:
        """All rows. Each cell of a merged range has its value, unless the range only spans a title."""
        with _reading(self.file, self._data) as archive:
            xml = archive.read(self._part)
            with portion(0.7):
                rows = [*map(list, self.top), *paced(self._stream, xml.count(b"row>"))]
            if b"<f" in xml and (formula := _UNCOMPUTED.search(xml)):
                raise FileFormatError(
                    f"the formula in cell {formula[1].decode()} was never computed, in sheet {self.title!r}. "
                    "Open the workbook in Excel and save it."
                )
            _fill_merged(rows, _MERGED.findall(xml, max(xml.rfind(b"sheetData>"), 0)))
        return rows

    def as_text(self) -> Text:
        """The sheet as a spreadsheet would save it."""
        return csv_text(f"{self.file}, sheet {self.title!r}", self.rows)


def csv_text(name: str, rows: list[list[str]]) -> Text:
    """Rows of cells as a CSV file, with a line for each."""
    width = max(map(len, rows), default=0)
    if width * sum(map(bool, rows)) > MAX_CELLS:
        raise LimitError(f"Cannot read {name}: {_too_large()}")
    fields = {text: _field(text) for text in set(itertools.chain.from_iterable(rows))}.__getitem__
    return Text(
        name, "\n".join(",".join(map(fields, row)) + "," * (width - len(row)) if row else "" for row in rows)
    )


def read_workbook(source: Source) -> list[Worksheet]:
    """All sheets. A formula gives the value that Excel last computed for it."""
    openpyxl, file = require("openpyxl", "excel"), source_name(source)
    with naming(file):
        if isinstance(source, io.TextIOBase) or isinstance(data := read_unzipped(source), str):
            raise FileFormatError('it is open as text, but a workbook is binary. Open it with "rb".')
        if data.startswith(_OLD_FORMAT):
            raise FileFormatError("it is an old .xls workbook, or has a password. Save it as a plain .xlsx.")
    with _reading(file, data) as archive:
        parts = _sheet_parts(archive)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        return [Worksheet(file, sheet, data, parts[sheet.title]) for sheet in book.worksheets]


@contextmanager
def _reading(file: str, data: bytes) -> Iterator[zipfile.ZipFile]:
    """The workbook's archive, with whatever openpyxl raises on damage as an error of ours."""
    with naming(file), open_archive(io.BytesIO(data), _WHAT) as archive, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # of styles and drawings that it would not save
        try:
            yield archive
        except (LookupError, TypeError, AttributeError, SyntaxError) as error:
            raise zipfile.BadZipFile(error) from None


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The member of the archive that holds each sheet, by the sheet's title."""

    def links(part: str) -> list[tuple[dict[str, str], str]]:
        folder, name = posixpath.split(part)
        listed = ElementTree.fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
        return [
            (link.attrib, posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"]))[1:])
            for link in listed
        ]

    main = {link["Type"].rpartition("/")[2]: part for link, part in links("")}["officeDocument"]
    book = ElementTree.fromstring(archive.read(main))
    if "purl.oclc.org" in book.tag:
        raise FileFormatError(
            "it is a Strict Open XML workbook. In Excel, save it as an Excel Workbook (.xlsx)."
        )
    targets = {link["Id"]: part for link, part in links(main)}
    return {
        sheet.attrib["name"]: targets[value]
        for sheet in book.iterfind(".//{*}sheet")
        for key, value in sheet.attrib.items()
        if key.endswith("}id")
    }


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs declare a wrong size
    n_cells = 0
    for values in sheet.iter_rows(values_only=True):
        if (n_cells := n_cells + len(values) + _ROW_COST) > MAX_CELLS:
            raise LimitError(_too_large())
        texts = [
            "" if value is None else value.strip() if type(value) is str else _text(value) for value in values
        ]
        while texts and not texts[-1]:
            texts.pop()
        yield texts


def _fill_merged(rows: list[list[str]], ranges: list[bytes]) -> None:
    """Copy the value of each merged range into its cells."""
    boundaries, n_cells = require("openpyxl.utils", "excel").range_boundaries, 0
    for left, top, right, bottom in (boundaries(cells.decode()) for cells in ranges):
        first = rows[top - 1] if 0 < top <= len(rows) else []
        if (
            len(first) < left
            or not (value := first[left - 1])
            or (right > left and sum(map(bool, first)) == 1)
        ):
            continue
        for row in rows[top - 1 : bottom]:
            if (n_cells := n_cells + right) > MAX_CELLS:
                raise LimitError(_too_large())
            row += [""] * (right - len(row))
            row[left - 1 : right] = [value] * (right - left + 1)


def _too_large() -> str:
    return (
        f"it spans more than the limit of {MAX_CELLS:,} cells. Clear stray cells, or save the sheet as CSV."
    )


def _text(value: Any) -> str:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, int | float) and not isinstance(value, bool):
        # Excel keeps 15 digits. With an exponent, a longer id is noticed as rounded.
        if abs(value) >= 1e15 and float(f"{value:.14E}") == value:
            return re.sub(r"\.?0*E", "E", f"{value:.14E}")
        return str(int(value)) if value % 1 == 0 else repr(value)
    return str(value).strip()


def _field(text: str) -> str:
    """Quoted, a text can pass for neither a comment nor several fields."""
    return '"' + text.replace('"', '""') + '"' if text and not _PLAIN.fullmatch(text) else text
