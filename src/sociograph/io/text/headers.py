"""Where a table starts, below any title, and whether its first row names the columns."""

import itertools
import re
import statistics
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ...building.headings import end_columns
from .cells import MISSING, all_numbers, is_number
from .lines import BLANKS, Dialect, Row, blocks, filled, offset_of

ROW_NUMBERS = re.compile(r"|#|index|Unnamed: 0(\.\d)?|\.\.\.1")  # as pandas and R head them
TITLE_ROWS = 30  # that may stand above a header: about a screenful of notes
_COLUMNS_JUDGED = 50  # bounds the time spent on a very wide table
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
_SERIAL_LETTER = re.compile(r"(?<![^\W_])[A-Za-z]$|(?<=[a-z])[A-Z]$")
_ENDING = re.compile("(?<=...)(id|name|e[der]|or|ing)$")  # of userid, and of roles: follower, followee
# The last resort: nothing in the data tells "Person,Friend" from "Ann,Bo".
_HEADINGS = frozenset(
    _WORD.findall(
        """account actor airport alter author borrower buyer call character child cit city company count
        country course customer dest distance document drug dst ego employ end entity event film follow
        friend from gene group hashtag head id item lender length loser manager member ment movie name
        neighbor node object page paper parent partner person player product protein seller source src start
        station student subject tag tail target teacher team term timestamp to user value vertex weight
        winner word von nach"""
    )
)


class Top(NamedTuple):
    """The first rows of a table, from which its header is judged."""

    text: str
    dialect: Dialect
    rows: list[Row]

    def used_columns(self) -> tuple[list[str], list[list[str]]]:
        """The first row and the cells below each of its own, without empty columns or copies of that row."""
        heads = self.rows[0].cells
        body = [row.cells for row in self.rows if row.cells != heads]
        below = [[row[i] for row in body if i < len(row)] for i in range(len(heads[:_COLUMNS_JUDGED]))]
        used = [i for i, column in enumerate(below) if heads[i] or any(column)]
        return [heads[i] for i in used], [below[i] for i in used]

    def recurs(self, name: str) -> bool:
        """Whether a name is a field anywhere below the first row, other than in copies of that row."""
        first, find = self.rows[0].cells, re.compile(rf"{re.escape(name)}(?!\w)").search
        near = filter(find, blocks(self.text, offset_of(self.text, self.rows[-1].line)))
        lines = (row for block in near for row in filter(find, block.split("\n")) if row.count('"') % 2 == 0)
        rows = itertools.chain(self.rows, self.dialect.rows(lines))
        return any(name in cells and cells != first for _, cells in rows)


def names_ends(cells: list[str]) -> bool:
    """Whether a row has headings such as Source and Target, and no numbers but years."""
    return bool(end_columns(cells)) and all(re.fullmatch(r"(19|20)\d\d", c) for c in filter(is_number, cells))


def is_heading(text: str) -> bool:
    """Whether a cell has only the usual words for a column, as userId, Person A and R's V1 do."""
    words = [word.casefold().removesuffix("s") for word in _WORD.findall(text) if len(word) > 1]
    is_usual = all(word in _HEADINGS or _ENDING.sub("", word) in _HEADINGS for word in words)
    return is_usual if words else text in ("u", "v", "i", "j", "V1", "V2", "X1", "X2")


def is_default_header(cells: list[str]) -> bool:
    """Whether a row is the 0, 1, 2 that pandas writes above columns without names."""
    numbers = cells[1:] if not cells[0] else cells
    return len(numbers) > 1 and numbers == list(map(str, range(len(numbers))))


def is_edge_header(top: Top) -> bool | None:
    """Whether the first row of a list of edges is a header: it is if it could not be one of the rows below.

    None means that its names are new, but like those below.
    """
    cells, below = top.used_columns()
    if len(cells) < 2 or top.dialect.has_dicts:
        return False
    if is_default_header(cells):
        return not cells[0] or (bool(below[0]) and not any(map(is_number, below[0] + below[1])))
    if _heads_row_labels(cells, below):
        return True
    ends, names = cells[:2], {*below[0], *below[1]}
    if any(map(is_number, cells)) and not names_ends(cells):
        return [end.casefold() for end in ends] == ["source", "target"] and not any(map(top.recurs, ends))
    over_numbers = list(map(_heads_numbers, cells, below))
    beside_ends = list(itertools.compress(cells[2:], over_numbers[2:]))
    if len(beside_ends) > 1 or any(map(is_heading, beside_ends)):
        return True
    stems = {_stem(name) for name in names - set(ends)} - names
    if not any(over_numbers) and not stems.isdisjoint(map(_stem, ends)):
        return False  # user1 and user2 above user3
    if names_ends(cells):
        return not any(end[-1:].isdigit() and top.recurs(end) for end in ends)  # node1 may be a node
    if not all(ends) or any(map(top.recurs, ends)):
        return False
    # An end is unlike its column if it is plainer than all below it. In a short table, that may be chance.
    unlike = sum(over_numbers[i] or _look(ends[i]) < min(map(_look, below[i]), default=0) for i in (0, 1))
    is_pair = _stem(ends[0]) == _stem(ends[1]) and (ends[0][-1] + ends[1][-1]).lower() in ("12", "ab")
    is_unlike = unlike + (len(below[0]) >= 5) > 1 or bool(beside_ends or (is_pair and names and not stems))
    is_usual = sum(map(is_heading, cells)) > 1 or any(map(is_heading, itertools.compress(ends, over_numbers)))
    return is_unlike or is_usual or None


def is_odd_edge(top: Top) -> bool:
    """Whether a first row that shares no name with the others would be a surprise as an edge."""
    cells, below = top.used_columns()
    pairs, counts = list(zip(*below[:2], strict=False)), Counter(below[0] + below[1])
    if not pairs or len(pairs) < len(top.rows) - 1:  # it is repeated, as edges may be
        return False
    looks = [{(_look(name), " " in name, len(name) == 1) for name in names} for names in (counts, cells[:2])]
    if any(map(is_heading, cells[:2])) or looks[0].isdisjoint(looks[1]):
        return True
    isolated = sum(counts[u] == counts[v] == 1 for u, v in pairs)
    return top.dialect.delimiter != BLANKS and 2 * isolated < len(pairs)  # such files seldom have a header


def _look(name: str) -> int:
    """From plain to marked: 0 for lower case, 1 with capitals, 2 for codes and addresses."""
    return 2 if re.search(r"[\d@]", name) else int(not name.islower())


def _stem(name: str) -> str:
    """A name without its serial number or letter. By themselves, u to z are a series apart from a, b, c."""
    return "\2" if re.fullmatch("[u-zU-Z]", name) else _SERIAL_LETTER.sub("\1", re.sub(r"\d+", "\0", name))


def _heads_numbers(text: str, column: list[str]) -> bool:
    """Whether a cell is a word above numbers, and not itself a missing or mistyped number."""
    if text.casefold() in MISSING | {"inf", "infinity"} or not _WORD.match(text.lstrip("#%:_( ")):
        return False
    present = [cell for cell in column if cell.casefold() not in MISSING]
    return bool(present) and sum(map(is_number, present)) >= 0.9 * len(present)  # a few may be flawed


def _heads_row_labels(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a row heads a table whose first column labels the rows: an index, or the side of a matrix."""
    labels = below[0]
    if len(cells) < 3 or len(set(labels)) < len(labels):
        return False
    is_index = not cells[0] or (ROW_NUMBERS.fullmatch(cells[0]) and all(map(str.isdecimal, labels)))
    if is_index and not any(map(is_number, cells)):
        return True
    is_mirrored = set(cells[1:]) == set(labels[: len(cells) - 1]) and not is_number(cells[0])
    # Where the diagonal is empty, an empty corner is one of its cells.
    has_corner = len(cells) > 3 and not cells[0] and any(any(c[i : i + 1]) for i, c in enumerate(below[1:]))
    return (
        (is_mirrored or has_corner) and len(set(cells)) == len(cells) and all_numbers({*below[1]} - MISSING)
    )


def lacks_corner(top: Top) -> bool:
    """Whether the header has no field above the row labels, as in R's write.table and typed matrices."""
    heads, body = top.rows[0].cells, [row.cells for row in top.rows[1:]]
    if not body or len(heads) < 2 or any(len(cells) != len(heads) + 1 for cells in body[:2]):
        return False
    labels = [cells[0] for cells in body]
    if labels == heads or (len(heads) > 2 and not is_number(labels[0]) and all_numbers(body[0][1:])):
        return len(set(labels)) == len(labels)
    if any(map(is_number, heads)) or not labels[0].isdecimal():
        return False
    if all(top.text.startswith('"', offset_of(top.text, row.line)) for row in top.rows[:2]):
        return True
    # Without quotes, "1 2 5" may be an edge with one field too many; "1 Ann Bo" above "2 Bo Cy" is not.
    shared = {cell for cells in body for cell in cells[1:2]} & {cell for cells in body for cell in cells[2:3]}
    return labels == [str(i + 1) for i in range(len(body))] and names_ends(heads) and not all_numbers(shared)


def table_start(top: Top, header: bool | Callable[[Top], bool], seek_header: bool) -> tuple[Top, bool]:
    """The rows below any title, and whether the first of them is a header."""
    width = statistics.mode(
        [len(cells) for _, cells in top.rows if filled(cells) > 1] or [len(top.rows[0].cells)]
    )
    first = _first_row(top, width, seek_header)
    table = top._replace(rows=top.rows[first:])
    has_header = (seek_header and lacks_corner(table)) or (header(table) if callable(header) else header)
    if row := next((row for row in top.rows[:first] if not _is_title(row, table, has_header)), None):
        start, skip = table.rows[0], f"skip_lines={table.rows[0].line - 1}"
        if has_header and filled(row.cells) <= width <= len(row.cells):
            raise top.dialect.error(
                start.line,
                f"looks like a header, but line {row.line} above it like a row. Pass header=False if "
                f"both are rows, or {skip} if the table starts at the header.",
            )
        raise top.dialect.wrong_width(row, start, f" If it is a title, pass {skip}.")
    return table, has_header


def _first_row(top: Top, width: int, seek_header: bool) -> int:
    """The position of a header that is plain to see, or else of the first full row."""
    first = None
    is_numeric = top.dialect.delimiter == BLANKS and all_numbers(top.rows[-1].cells)
    for i, (_, cells) in enumerate(top.rows[:TITLE_ROWS]):
        table, above = top._replace(rows=top.rows[i:]), top.rows[:i]
        is_named = len(cells) <= width + 1 and names_ends(cells)  # a longer row is prose
        if seek_header and (is_named or (first is None and lacks_corner(table))):
            return i
        is_full = filled(cells) <= width <= len(cells) and any(cells[1:])
        if not is_full or (width > 2 and sum(map(bool, cells)) < 2):
            continue
        if first is None:
            is_prose = is_numeric and re.fullmatch(r"[A-Z][a-z]+( [a-z]+){2,}", " ".join(cells))
            first = None if seek_header and is_prose and not any(map(is_heading, cells[1:])) else i
        elif seek_header and i < 4 and not any(map(is_number, cells)):
            if _stem(cells[0]) == _stem(top.rows[first].cells[0]) or not is_edge_header(table):
                continue
            # The full rows above are a title, or so unlike edges that the caller must be asked.
            is_odd = all(map(is_heading, cells[:2])) and not "".join(top.rows[first].cells).isalpha()
            first = i if is_odd or all(_is_title(row, table, True) for row in above) else first
    return first or 0


def _is_title(row: Row, table: Top, has_header: bool) -> bool:
    """Whether a row above the table is plainly no broken or misplaced row of it."""
    cells, start = [cell for cell in row.cells if cell], table.rows[0]
    text, body = " ".join(cells), table.rows[has_header:]
    if has_header and len(cells) == 1:
        return True
    if is_number(cells[0]) or not _WORD.search(text):
        return False
    if body and all(is_number(cell) for other in body for cell in other.cells[:2] if cell):
        return not any(map(is_number, cells[1:2])) or ":" in text or len(_WORD.findall(text)) > 2
    if any(table.recurs(name) or (not has_header and name in start.cells) for name in cells[:2]):
        return False
    is_apart = start.line > row.line + 1
    if has_header:
        return is_apart or ":" in text or len(text.split()) > 2 or len(cells) < filled(start.cells)
    return is_apart and (" " in text or len(row.cells) > 1)


def commented_header(top: Top, is_named: Callable[[list[str]], bool], is_promised: bool) -> list[str]:
    """The column names in the comment just above the first row, if it names the ends or ``is_named``.

    If a header ``is_promised``, any names will do, unless the first row makes a better header.
    """
    line, first = top.rows[0]
    above = top.text[: offset_of(top.text, line)].rstrip().rpartition("\n")[2].strip()
    if not above.startswith(("#", "%")) or names_ends(first) or is_named(first):
        return []
    names = top.dialect.split(comment := above.lstrip("#% \t").replace('"', ""))
    for headings in (names, comment.replace(",", " ").split()):
        if len(headings) == len(first) and (names_ends(headings) or is_named(headings)):
            return headings
    if not is_promised or len(names) != len(first) or (verdict := is_edge_header(top)):
        return []
    is_prose = above[1:2].isspace() and (top.dialect.delimiter == BLANKS or ", " in comment)
    return [] if verdict is None and is_prose and not all(map(is_heading, names[:2])) else names
