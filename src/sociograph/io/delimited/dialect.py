"""Which character parts the fields, and which lines are comments."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from ...core.errors import FileFormatError
from .headers import names_ends
from .lines import BLANKS, DICT_START, Dialect, filled, lines_of
from .values import is_number

SAMPLE = 300  # lines from which the layout is judged
_DELIMITERS = ("\t", ";", ",", "|", "::")
_MARKS = "#%"
_NEVER = re.compile("(?!)")
_QUOTED = re.compile(r'"[^"]*"')
_DECIMAL_COMMA = re.compile(r"(?<=[\t; ])[+-]?\d[\d.]*,\d+([eE][+-]?\d+)?(?=[\t; ]|$)")


def find_dialect(text: str, file: str, delimiter: str | None, comments: str | None) -> Dialect:
    """The dialect of a text. Whichever of ``delimiter`` and ``comments`` is None is worked out."""
    if comments is not None:
        comment = re.compile(f"[ \t]*[{re.escape(comments)}]") if comments else _NEVER
        sample = _sample(text, comment)
    else:
        comment = _comment_pattern("")
        sample = _sample(text, comment)
        if len(sample) < 3:  # the rows may all start with hashtags
            with_tags = _sample(text, _comment_pattern(_MARKS))
            sample = sample if sample and is_number(sample[-1].strip()[0]) else with_tags
    has_dicts = bool(sample) and all(
        line.rstrip()[-1] == "}" and DICT_START.search(line) for line in sample[:2]
    )
    if has_dicts:
        sample = [DICT_START.split(line, 1)[0] for line in sample]
    dialect = Dialect(file, delimiter or _find_delimiter(sample, file), comment, has_dicts)
    if comments is None:
        in_names = "".join(mark for mark in _MARKS if mark in text and _starts_names(mark, text, dialect))
        dialect = replace(dialect, comment=_comment_pattern(in_names))
    return dialect


def _comment_pattern(in_names: str) -> re.Pattern[str]:
    """A mark that also starts names starts a comment only before a blank or another mark."""
    starts = [rf"{mark}(?![^\s{mark}])" if mark in in_names else mark for mark in _MARKS]
    return re.compile(f"[ \t]*(?:{'|'.join(starts)})")


def _sample(text: str, comment: re.Pattern[str]) -> list[str]:
    lines = (line for line in lines_of(text) if line.strip().strip(' \t,;|"') and not comment.match(line))
    return list(itertools.islice(lines, SAMPLE))


def _find_delimiter(sample: list[str], file: str) -> str:
    lines = [_QUOTED.sub("q", line) for line in sample]
    # The last lines have the say, as the first may be a title.
    counts = {mark: [line.count(mark) for line in reversed(lines)] for mark in _DELIMITERS}
    agreeing = {
        mark: max(Counter(filter(None, found)).values())
        for mark, found in counts.items()
        if found and 2 * sum(map(bool, found)) >= len(found)
    }
    if "," in agreeing and _commas_are_decimal(lines):
        del agreeing[","]
    if "\t" in agreeing and _tabs_are_blanks(lines):
        del agreeing["\t"]
    if not agreeing:
        return next((mark for mark in _DELIMITERS if _parts_header(mark, lines)), BLANKS)
    best = [mark for mark in agreeing if agreeing[mark] == max(agreeing.values())]
    if (
        "\t" in best
        and len(best) > 1
        and all(line.count("\t") == line.count(best[1] + "\t") for line in lines)
    ):
        return best[1]  # tabs that only line up the columns
    if best[:2] == [";", ","] and any(re.search(r",\S", _DECIMAL_COMMA.sub("", line)) for line in lines):
        raise FileFormatError(
            f"The lines of {file}, such as {sample[-1][:80]!r}, split as well at commas as at semicolons. "
            'Pass delimiter="," or delimiter=";".'
        )
    return next((mark for mark in agreeing if _parts_header(mark, lines)), best[0])


def _parts_header(mark: str, lines: list[str]) -> bool:
    return any(names_ends(line.split(mark)) for line in lines[:10] if mark in line)


def _commas_are_decimal(lines: list[str]) -> bool:
    """Whether all commas are like that in "Ann Bo 0,5"."""
    return all(
        "," not in _DECIMAL_COMMA.sub("", line) and len(re.split("[\t; ]+", line.partition(",")[0])) > 2
        for line in lines
        if "," in line
    )


def _tabs_are_blanks(lines: list[str]) -> bool:
    """Whether tabs and spaces are mixed at will, or several in a row line up the columns."""
    rows = lines[1:] or lines
    if len({len(line.split()) for line in rows}) > 1:
        return False
    if len({line.strip().count("\t") for line in lines}) > 1 and all("\t" in line for line in lines):
        return not any(" " in line.strip() for line in lines) and len(lines[0].split()) == len(
            rows[0].split()
        )
    return any(" " in line.strip() for line in rows) and all(_all_numbers(line.split()) for line in rows)


def _all_numbers(cells: Iterable[str]) -> bool:
    return all(map(is_number, cells))


def _starts_names(mark: str, text: str, dialect: Dialect) -> bool:
    """Whether lines such as "#python,Ann" are rows. Stops where they might as well be comments."""
    rows = [cells for _, cells in itertools.islice(dialect.rows(lines_of(text)), SAMPLE)]
    marked = _marked_rows(mark, text, dialect)
    if any(re.match(rf"{mark}\w", name) for cells in rows for name in cells[:2]):
        return bool(marked)
    widths = Counter(map(filled, reversed(rows))).most_common(1)
    width = widths[0][0] if widths and widths[0][0] > 1 else None
    marked = [
        (offset, cells)
        for offset, cells in marked
        if (filled(cells) > 1 if width is None else filled(cells) <= width <= len(cells))
    ]
    if any(cells[0] == mark and names_ends(cells) for _, cells in marked[:1]):
        return True  # the heading of a column of row numbers
    marked = [(offset, cells) for offset, cells in marked if not names_ends([cells[0][1:], *cells[1:]])]
    if not marked or width is None or any(cells[1].startswith(mark) for _, cells in marked):
        return bool(marked)
    if all(_all_numbers(cells[:2]) for cells in rows[1:] or rows):
        # Among numbers, both "#1 2" and "#some words" are comments.
        marked = [row for row in marked if is_number(row[1][0][1:]) != is_number(row[1][1])]
    names = {name for cells in rows for name in cells[:2]}
    partners = Counter(cells[1] for _, cells in marked)
    doubtful = [row for row in marked if row[1][0][1:] in names or " " in row[1][0]]
    if (
        not doubtful
        and dialect.delimiter == BLANKS
        and not any(p in names or partners[p] > 1 for p in partners)
    ):
        doubtful = marked
    if doubtful:
        offset, cells = doubtful[0]
        raise dialect.error(
            text.count("\n", 0, offset) + 1,
            f"may be a comment or a row: {dialect.quote(cells)}. Pass comments={mark!r} to skip lines that "
            f'start with {mark}, or comments="" to read them as rows.',
        )
    return bool(marked)


def _marked_rows(mark: str, text: str, dialect: Dialect) -> list[tuple[int, list[str]]]:
    """The offset and fields of the first lines that start with a mark and no blank after it."""
    rest = rf"[ \t]*({mark}[^\s{mark}].*)"
    found = itertools.chain([re.match(rest, text)], re.finditer("\n" + rest, text))
    return [
        (
            match.start(1),
            dialect.split(match[1] if match[1].count('"') % 2 == 0 else match[1].replace('"', "")),
        )
        for match in itertools.islice(filter(None, found), 100 * SAMPLE)
    ]
