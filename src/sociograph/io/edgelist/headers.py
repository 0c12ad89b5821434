"""Whether a row names the columns, and whether the lines above it are a title."""

import re
from collections import Counter
from collections.abc import Callable

from ...core.build.columns import end_columns
from .lines import BLANKS, Dialect, Row, filled
from .values import MISSING, is_number

ROW_NUMBERS = re.compile(r"|#|index|Unnamed: 0(\.\d)?|\.\.\.1")  # as pandas and R head them

# What people call the columns that hold nodes, and the columns beside them.
_NODE_WORDS = frozenset(
    re.findall(
        r"\w+",
        """account actor airport alter article author borrower buyer callee caller character child citation
        cited citing city club company country course customer dest destination doc document drug dst ego
        employee end entity event film first follow followed followee follower following friend from gene
        group hashtag head hero host id idx index item label left lender manager member mentee mentor movie
        name neighbor neighbour node object orig origin page paper parent partner people person player
        predecessor product protein receiver recipient right second seller sender sink source src start
        station student subject successor tag tail target teacher team term tgt to trg user username vertex
        winner loser word von nach quelle ziel origen destino cible bron doel""",
    )
)
_VALUE_WORDS = frozenset({"weight", "length", "distance", "count", "value", "strength", "timestamp"})
_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
_NUMBERED = re.compile(r"(.*?[^\W\d_])(?:[ ._-]?[012]|[ ._-][abijAB]|(?<=[a-z])[AB])")
_YEAR = re.compile(r"(19|20)\d\d")
_FEW_ROWS = 5
_COLUMNS_JUDGED = 50


def names_ends(cells: list[str]) -> bool:
    """Whether a row has a pair of headings such as Source and Target."""
    return end_columns(cells) is not None


def is_edge_header(first: Row, body: list[Row], recurs: Callable[[str], bool], dialect: Dialect) -> bool:
    """Whether the first row of an edge table is a header. Stops where that cannot be told.

    ``recurs(name)`` says whether a name is a field in any other row of the file.
    """
    cells, below = _used_columns(first, body)
    if len(cells) < 2 or dialect.has_dicts:
        return False
    if is_default_header(cells):
        return not cells[0] or (bool(body) and not any(map(is_number, below[0] + below[1])))
    if _heads_row_numbers(cells, below[0]):
        return True
    ends, names = cells[:2], below[0] + below[1]
    if _is_one_of_a_series(ends, names):
        return False
    if is_plain_header(cells):
        return not any(own[-1:].isdigit() and recurs(own) for own in ends)  # node1 may be a node
    if any(map(is_number, cells)):
        return [own.casefold() for own in ends] == ["source", "target"] and not any(map(recurs, ends))
    above_numbers = [own for own, column in zip(cells, below, strict=True) if _heads_numbers(own, column)]
    if any(own.casefold() in _VALUE_WORDS for own in above_numbers):
        return True
    if not all(ends) or any(map(recurs, ends)):
        return False
    if all(map(_is_node_word, ends)) or (body and _is_pair_of_headings(ends, names)):
        return True
    if len(above_numbers) > 1 or any(own not in ends or len(body) >= _FEW_ROWS for own in above_numbers):
        return True
    if any(map(_is_node_word, ends)) or (body and _stands_out(first, body, ends, below, dialect)):
        raise dialect.error(
            first.line,
            f"may be a header or an edge: {dialect.quote(first.cells)} shares no name with another row. "
            "Pass header=True or header=False; or, if it is a title, "
            f"skip_lines={first.line}.",
        )
    return False


def is_plain_header(cells: list[str]) -> bool:
    """Whether a row has headings such as Source and Target, and no numbers but years."""
    return names_ends(cells) and not any(is_number(own) and not _YEAR.fullmatch(own) for own in cells)


def is_default_header(cells: list[str]) -> bool:
    """Whether a row is the 0, 1, 2 that pandas writes above columns without names."""
    numbers = cells[1:] if not cells[0] else cells
    return len(numbers) > 1 and numbers == list(map(str, range(len(numbers))))


def is_title(row: Row, table: list[Row], has_header: bool, recurs: Callable[[str], bool]) -> bool:
    """Whether a row above the table is plainly no broken or misplaced row of it."""
    cells = [own for own in row.cells if own]
    text = " ".join(cells)
    if has_header and len(cells) == 1:
        return True
    if is_number(cells[0]) or not _WORD.search(text):
        return False
    body = table[1:] if has_header else table
    if body and all(is_number(own) for other in body for own in other.cells[:2] if own):
        return not any(map(is_number, cells[1:2])) or ":" in text or len(_WORD.findall(text)) > 2
    if any(recurs(name) or (not has_header and name in table[0].cells) for name in cells[:2]):
        return False
    is_apart = table[0].line > row.line + 1
    if has_header:
        return is_apart or ":" in text or len(text.split()) > 2 or len(cells) < filled(table[0].cells)
    return is_apart and (" " in text or len(row.cells) > 1)


def has_usual_headings(cells: list[str]) -> bool:
    """Whether a row starts with two words such as user and item."""
    are_words = all(_is_node_word(own) and not own[-1].isdigit() for own in cells[:2])
    return len(cells) > 1 and are_words and not any(map(is_number, cells))


def is_sentence(cells: list[str]) -> bool:
    """Whether fields that spaces part read like "Karate club network", and not like headings."""
    first, *others = cells
    is_prose = len(others) > 1 and first.istitle() and all(own.isalpha() and own.islower() for own in others)
    return is_prose and not has_usual_headings(cells) and _VALUE_WORDS.isdisjoint(others)


def _used_columns(first: Row, body: list[Row]) -> tuple[list[str], list[list[str]]]:
    """The first row and the cells below each of its own, without empty columns or copies of that row."""
    heads = first.cells[:_COLUMNS_JUDGED]
    rows = [row.cells for row in body if row.cells != first.cells]
    below = [[cells[i] for cells in rows if i < len(cells)] for i in range(len(heads))]
    used = [i for i, own in enumerate(heads) if own or any(below[i])]
    return [first.cells[i] for i in used], [below[i] for i in used]


def _heads_row_numbers(cells: list[str], first_column: list[str]) -> bool:
    """Whether a row is the header that pandas or R writes for a table with its index."""
    if len(cells) < 3 or not ROW_NUMBERS.fullmatch(cells[0]) or len(set(first_column)) < len(first_column):
        return False
    if cells[1:] == first_column[: len(cells) - 1]:
        return True  # of a matrix
    return not any(map(is_number, cells)) and (not cells[0] or all(map(str.isdecimal, first_column)))


def _heads_numbers(text: str, column: list[str]) -> bool:
    """Whether a cell is a word above numbers, and not itself a missing or mistyped number."""
    if text.casefold() in MISSING | {"inf", "infinity"} or not _WORD.match(text.lstrip("#:_(")):
        return False
    present = [own for own in column if own.casefold() not in MISSING]
    return bool(present) and sum(map(is_number, present)) >= 0.9 * len(present)


def _is_node_word(text: str) -> bool:
    words = [word.casefold() for word in _WORD.findall(text)]
    known = [
        word in _NODE_WORDS or word.removesuffix("s").removesuffix("id") in _NODE_WORDS for word in words
    ]
    return any(known) and all(found or len(word) == 1 for found, word in zip(known, words, strict=True))


def _is_pair_of_headings(ends: list[str], names: list[str]) -> bool:
    """Whether two cells are like V1 and V2 or colour_a and colour_b, or are u and v above longer names."""
    if "".join(ends).casefold() in ("uv", "ij") and all(len(name) > 1 or name.isdigit() for name in names):
        return True
    first, second = map(_NUMBERED.fullmatch, ends)
    if first is None or second is None or first[1] != second[1] or ends[0] == ends[1]:
        return False
    return first[1] in ("V", "X") or _look(ends[0]) not in map(_look, names)  # R writes V1 and X1


def _is_one_of_a_series(ends: list[str], names: list[str]) -> bool:
    """Whether the rows below go on as user3 and user4 do after user1 and user2."""

    def stem(name: str) -> str:
        return re.sub(r"\d+|(?<=[a-z _-])[A-Z]$|(?<=[ _-])[a-z]$", "\0", name)

    stems = {stem(name) for name in ends if stem(name) != name}
    return any(stem(name) in stems for name in names if name not in ends)


def _look(name: str) -> tuple[bool, ...]:
    has_digit = any(map(str.isdigit, name))
    return name.islower(), name.isupper(), len(name) == 1, "@" in name, " " in name, has_digit


def _stands_out(
    first: Row, body: list[Row], ends: list[str], below: list[list[str]], dialect: Dialect
) -> bool:
    """Whether a first row that shares no name with the rest would be odd as an edge."""
    names = below[0] + below[1]
    if not names or len(names) < 2 * len(body):  # it is repeated, as edges may be
        return False
    looks = set(map(_look, names))
    if not any(_look(name) in looks for name in ends):
        return True
    if " " in ends[0] and body[0].line > first.line + 1 and body[-1].line - body[0].line < len(body):
        return True  # set apart, as a title is
    if dialect.delimiter == BLANKS or max(map(len, ends)) == 1:
        return False
    counts = Counter(names)
    lone_pairs = sum(counts[u] == counts[v] == 1 for u, v in zip(below[0], below[1], strict=False))
    return 2 * lone_pairs < len(body)
