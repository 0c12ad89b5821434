"""Which character separates the fields, and which lines are comments."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from ...core.errors import FileFormatError
from .headers import names_ends
from .lines import BLANKS, DICT_START, SAMPLE, Dialect, Row, filled, lines_of
from .values import all_numbers, is_number

_DELIMITERS = ("\t", ";", ",", "|", "::")
_MARKS = "#%"
_MOST_MARKED = 10_000  # lines looked at
_QUOTED = re.compile(r'"[^"]*"')
_DECIMAL_COMMA = re.compile(r"(?<=[\t; ])[+-]?\d[\d.]*(,\d{3})*,\d+(\.\d+)?([eE][+-]?\d+)?(?=[\t; ]|$)")


def find_dialect(
    text: str,
    file: str,
    delimiter: str | None,
    comments: str | None,
    is_header: Callable[[list[str]], bool] = names_ends,
) -> Dialect:
    """The dialect of a text. Whichever of ``delimiter`` and ``comments`` is None is worked out.

    ``is_header`` tells a header behind a comment mark, above all rows, from a row.
    """
    comment = _comment_pattern("")
    if comments is not None:
        comment = re.compile(f"[ \t]*[{re.escape(comments)}]" if comments else "(?!)")
    sample = _sample(text, comment)
    if comments is None and len(sample) < 3 and not (sample and is_number(sample[-1].strip()[0])):
        sample = _sample(text, _comment_pattern(_MARKS))  # the rows may all start with hashtags
    has_dicts = bool(sample) and all(
        line.rstrip()[-1] == "}" and DICT_START.search(line) for line in sample[:2]
    )
    if has_dicts:
        sample = [DICT_START.split(line, 1)[0] for line in sample]
    dialect = Dialect(file, delimiter or _find_delimiter(sample, file), comment, has_dicts)
    if comments is not None:
        return dialect
    in_names = [mark for mark in _MARKS if mark in text and _starts_names(mark, text, dialect, is_header)]
    return replace(dialect, comment=_comment_pattern("".join(in_names)))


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
        return next((mark for mark in _DELIMITERS if _splits_header(mark, lines)), BLANKS)
    best = [mark for mark in agreeing if agreeing[mark] == max(agreeing.values())]
    if best[0] == "\t" and best[1:] and all(own.count("\t") == own.count(best[1] + "\t") for own in lines):
        return best[1]  # tabs that only line up the columns
    others = (line for line in lines if line.count(";") < 2 or not all_numbers(line.split(";")))
    if best[:2] == [";", ","] and any(re.search(r",\S", _DECIMAL_COMMA.sub("", line)) for line in others):
        raise FileFormatError(
            f"The lines of {file}, such as {sample[-1][:80]!r}, split as well at commas as at semicolons. "
            'Pass delimiter="," or delimiter=";".'
        )
    return next((mark for mark in agreeing if _splits_header(mark, lines)), best[0])


def _splits_header(mark: str, lines: list[str]) -> bool:
    return any(names_ends(line.split(mark)) for line in lines[:10] if mark in line)


def _commas_are_decimal(lines: list[str]) -> bool:
    """Whether all commas are like that in "Ann Bo 0,5"."""
    return all(
        "," not in _DECIMAL_COMMA.sub("", line) and len(re.split("[\t; ]+", line.partition(",")[0])) > 2
        for line in lines
        if "," in line
    )


def _tabs_are_blanks(lines: list[str]) -> bool:
    """Whether tabs and spaces are mixed at will, or several tabs in a row line up the columns."""
    lines = [line.strip() for line in lines]
    rows = lines if all_numbers(lines[0].split()) else lines[1:] or lines
    if len({len(line.split()) for line in rows}) > 1:
        return False
    if any(" " in line for line in rows) and all(all_numbers(line.split()) for line in rows):
        return True
    if len(lines[0].split()) != len(rows[0].split()):
        return False
    if 2 * sum("\t" in line for line in lines) <= len(lines):
        return True
    return len({line.count("\t") for line in lines}) > 1 and not any(" " in line for line in lines)


def _comment_pattern(in_names: str) -> re.Pattern[str]:
    """What starts a comment. A mark that also starts names does so only before a blank or itself."""
    starts = [rf"{mark}(?![^\s{mark}])" if mark in in_names else mark for mark in _MARKS]
    return re.compile(f"[ \t]*(?:{'|'.join(starts)})")


def _starts_names(mark: str, text: str, dialect: Dialect, is_header: Callable[[list[str]], bool]) -> bool:
    """Whether lines such as "#python,Ann" are rows: they are if shaped like the others. Stops if in doubt."""
    rows, is_comment = dialect.sample(text), _comment_pattern(mark).match
    names = {name for row in rows for name in row.cells[:2]}
    has_tags = any(re.match(rf"{mark}\w", name) for name in names)
    is_numeric = bool(rows) and all(all_numbers(row.cells[:2]) for row in rows[1:] or rows)
    widths = Counter(filled(row.cells) for row in reversed(rows) if filled(row.cells) > 1).most_common(1)
    tags, doubts = [], []
    for number, line in itertools.islice(_marked_lines(mark, text), _MOST_MARKED):
        row = Row(number, cells := dialect.split(line if line.count('"') % 2 == 0 else line.replace('"', "")))
        name, is_above = cells[0][1:].strip(), not rows or number < rows[0].line
        if widths:
            fits = filled(cells) <= widths[0][0] <= len(cells)
        else:
            fits = dialect.delimiter != BLANKS or all_numbers(cells[2:])
        if cells[0] == mark and not is_comment(line) and (names_ends(cells) or (fits and is_above)):
            return True  # the heading of a column of row numbers
        is_heading = (is_header if rows and is_above else names_ends)([name, *cells[1:]])
        if not (fits and any(cells[1:])) or is_heading:
            continue
        if is_comment(line):  # "# of days,Ann" may be a row, unless it is spaced like prose
            is_prose = dialect.delimiter == BLANKS or dialect.delimiter + " " in _QUOTED.sub("", line)
            if not (is_prose or is_above or is_numeric):
                raise _doubt(row, dialect)
        elif cells[1].startswith(mark):
            has_tags = True
        elif not is_numeric or is_number(name) != is_number(cells[1]):  # not "#1 2" or "#some words"
            tags.append(row)
            doubts += [row] * (name in names or " " in name)
    partners = [row.cells[1] for row in tags]
    if dialect.delimiter == BLANKS and names.isdisjoint(partners) and len(set(partners)) == len(tags):
        doubts += tags
    if doubts and not has_tags:
        raise _doubt(doubts[0], dialect)
    return has_tags or bool(tags)


def _marked_lines(mark: str, text: str) -> Iterator[tuple[int, str]]:
    rest, number, offset = rf"[ \t]*({mark}.*)", 1, 0
    for match in filter(None, itertools.chain([re.match(rest, text)], re.finditer("\n" + rest, text))):
        number, offset = number + text.count("\n", offset, match.start(1)), match.start(1)
        yield number, match[1]


def _doubt(row: Row, dialect: Dialect) -> FileFormatError:
    mark = row.cells[0][0]
    return dialect.error(
        row.line,
        f"may be a comment or a row: {dialect.quote(row.cells)}. Pass comments={mark!r} to skip lines that "
        f'start with {mark}, or comments="" to read them as rows.',
    )
