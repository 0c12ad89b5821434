"""Which character separates the fields, and which lines are comments."""

import itertools
import re
from collections.abc import Callable
from dataclasses import replace
from statistics import mode

from ...core.errors import FileFormatError
from .cells import all_numbers, is_number
from .headers import names_ends
from .lines import BLANKS, DICT_START, SAMPLE, Dialect, filled, line_at, lines_of, offset_of

_DELIMITERS = ("\t", ";", ",", "|", "::")
_MARKS = "#%"
_MOST_MARKED = 10_000  # lines looked at, which bounds the time for a huge file
_QUOTED = re.compile(r'"[^"]*"')
_DECIMAL_COMMA = re.compile(r"(?<=[\t; ])[+-]?\d[\d.]*(,\d{3})*,\d+(\.\d+)?([eE][+-]?\d+)?(?=[\t; ]|$)")


def find_dialect(
    text: str,
    file: str,
    delimiter: str | None,
    comments: str | None,
    is_header: Callable[[list[str]], bool] = lambda cells: False,
) -> Dialect:
    """The dialect of a text. Whichever of ``delimiter`` and ``comments`` is None is worked out.

    ``is_header`` knows a header behind a comment mark, above all rows, that has no usual names for the ends.
    """
    comment = _comment_pattern("")
    if comments is not None:
        comment = re.compile(f"[ \t]*[{re.escape(comments)}]" if comments else "(?!)")
    sample = _sample(text, comment)
    if comments is None and len(sample) < 3 and not (sample and is_number(sample[-1].strip()[0])):
        sample = _sample(text, _comment_pattern(_MARKS))  # the rows may all start with hashtags
    has_dicts = {bool(line.rstrip()[-1] == "}" and DICT_START.search(line)) for line in sample[:2]} == {True}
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
    found = {mark: [line.count(mark) for line in lines if mark in line] for mark in _DELIMITERS}
    agreeing = {
        mark: counts.count(mode(counts))
        for mark, counts in found.items()
        if len(counts) >= len(lines) / 2 > 0
    }
    if all(_has_decimal_commas(line) for line in lines if "," in line):
        agreeing.pop(",", None)
    if "\t" in agreeing and _tabs_are_blanks(lines):
        del agreeing["\t"]
    best = [mark for mark in agreeing if agreeing[mark] == max(agreeing.values())] or [BLANKS]
    if best[0] == "\t" and best[1:] and all(line.count("\t") == line.count(best[1] + "\t") for line in lines):
        return best[1]  # tabs that only line up the columns
    others = (line for line in lines if line.count(";") < 2 or not all_numbers(line.split(";")))
    if best[:2] == [";", ","] and any(re.search(r",\S", _DECIMAL_COMMA.sub("", line)) for line in others):
        raise FileFormatError(
            f"The lines of {file}, such as {sample[-1][:80]!r}, split as well at commas as at semicolons. "
            'Pass delimiter="," or delimiter=";".'
        )
    splits = ((mark, line.split(mark)) for mark in agreeing or _DELIMITERS for line in lines[:10])
    return next((mark for mark, cells in splits if names_ends(cells)), best[0])


def _has_decimal_commas(line: str) -> bool:
    """Whether all commas are like that in "Ann Bo 0,5"."""
    return "," not in _DECIMAL_COMMA.sub("", line) and len(re.split("[\t; ]+", line.partition(",")[0])) > 2


def _tabs_are_blanks(lines: list[str]) -> bool:
    """Whether tabs and spaces are mixed at will, or several tabs in a row line up the columns."""
    lines = [line.strip() for line in lines]
    rows, tabs = lines[not all_numbers(lines[0].split()) :] or lines, [line.count("\t") for line in lines]
    if " " in "".join(rows) and all_numbers(" ".join(rows).split()):
        return len({len(line.split()) for line in rows}) == 1
    is_irregular = 2 * tabs.count(0) >= len(lines) or (len(set(tabs)) > 1 and " " not in "".join(lines))
    return is_irregular and len({len(line.split()) for line in lines}) == 1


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
    width = mode([filled(row.cells) for row in rows[::-1] if filled(row.cells) > 1] or [0])
    is_spaced, tags, doubt = dialect.delimiter == BLANKS, [], None
    rest, top = rf"[ \t]*({mark}.*)", offset_of(text, rows[0].line) if rows else len(text)
    marked = itertools.chain([re.match(rest, text)], re.finditer("\n" + rest, text))
    for match in itertools.islice(filter(None, marked), _MOST_MARKED):
        line, is_above = match[1], match.start(1) < top
        cells = dialect.split(line if line.count('"') % 2 == 0 else line.replace('"', ""))
        name = cells[0][1:].strip()
        fits = filled(cells) <= width <= len(cells) if width else not is_spaced or all_numbers(cells[2:])
        if cells[0] == mark and not is_comment(line) and (names_ends(cells) or (fits and is_above)):
            return True  # the heading of a column of row numbers
        is_heading = names_ends(bare := [name, *cells[1:]]) or (rows and is_above and is_header(bare))
        if not (fits and any(cells[1:])) or is_heading:
            continue
        if is_comment(line):  # "# of days,Ann" may be a row, unless it is spaced like prose
            if not (is_spaced or dialect.delimiter + " " in _QUOTED.sub("", line) or is_above or is_numeric):
                raise _doubt(match, dialect)
        elif cells[1].startswith(mark):
            has_tags = True
        elif not is_numeric or is_number(name) != is_number(cells[1]):  # not "#1 2" or "#some words"
            tags.append((cells[1], match))
            doubt = doubt or (match if name in names or " " in name else None)
    if is_spaced and tags and len(dict(tags).keys() - names) == len(tags):  # no name in them occurs again
        doubt = doubt or tags[0][1]
    if doubt and not has_tags:
        raise _doubt(doubt, dialect)
    return has_tags or bool(tags)


def _doubt(line: re.Match[str], dialect: Dialect) -> FileFormatError:
    return dialect.error(
        line_at(line.string, line.start(1)),
        f"may be a comment or a row: {dialect.quote([line[1]])}. Pass comments={line[1][0]!r} to skip lines "
        f'that start with {line[1][0]}, or comments="" to read them as rows.',
    )
