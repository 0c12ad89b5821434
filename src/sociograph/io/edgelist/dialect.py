"""Which character parts the fields, and which lines are comments."""

import itertools
import re
from collections import Counter
from dataclasses import replace

from ...core.errors import FileFormatError
from .comments import MARKS, comment_pattern, find_comments
from .headers import names_ends
from .lines import BLANKS, DICT_START, SAMPLE, Dialect, lines_of
from .values import all_numbers, is_number

_DELIMITERS = ("\t", ";", ",", "|", "::")
_NEVER = re.compile("(?!)")
_QUOTED = re.compile(r'"[^"]*"')
_DECIMAL_COMMA = re.compile(r"(?<=[\t; ])[+-]?\d[\d.]*(,\d{3})*,\d+(\.\d+)?([eE][+-]?\d+)?(?=[\t; ]|$)")


def find_dialect(text: str, file: str, delimiter: str | None, comments: str | None) -> Dialect:
    """The dialect of a text. Whichever of ``delimiter`` and ``comments`` is None is worked out."""
    if comments is not None:
        comment = re.compile(f"[ \t]*[{re.escape(comments)}]") if comments else _NEVER
        sample = _sample(text, comment)
    else:
        comment = comment_pattern("")
        sample = _sample(text, comment)
        if len(sample) < 3:  # the rows may all start with hashtags
            with_tags = _sample(text, comment_pattern(MARKS))
            sample = sample if sample and is_number(sample[-1].strip()[0]) else with_tags
    has_dicts = bool(sample) and all(
        line.rstrip()[-1] == "}" and DICT_START.search(line) for line in sample[:2]
    )
    if has_dicts:
        sample = [DICT_START.split(line, 1)[0] for line in sample]
    dialect = Dialect(file, delimiter or _find_delimiter(sample, file), comment, has_dicts)
    if comments is None:
        dialect = replace(dialect, comment=find_comments(text, dialect))
    return dialect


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
