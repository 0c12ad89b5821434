"""What a file may ask of us. The limits keep a small file from claiming a huge amount of memory."""

from ..core.errors import LimitError

MAX_DEPTH = 100  # of XML elements or GML lists; a graph needs about ten
SPARE_NODES = 10_000_000  # that a header may declare, beyond one for each character of the file
SPARE_NAMED_NODES = 1_000_000  # the same where each node costs a Python object
SPARE_VALUES = 20_000_000  # of attributes, missing ones too, beyond one for each character
SPARE_UNZIPPED = 2**28  # bytes that a zip archive may unpack to, beyond MAX_EXPANSION times its size
MAX_EXPANSION = 100  # deflate can reach about 1,000, but only on data that is all repeats
MAX_CELLS = 50_000_000  # in a workbook, with the empty ones before the last of each row


def check_declared_nodes(n: int, size: int, line: int | None, spare: int = SPARE_NODES) -> None:
    """Refuse a number of nodes that a file of ``size`` characters has no use for."""
    if n > spare + size:
        raise LimitError(
            f"{f'line {line}' if line else 'it'} declares {n:,} nodes. The limit is {spare:,}, and one more "
            "for each character of the file. Correct the number."
        )


def check_attribute_count(n_rows: int, n_attributes: int, size: int, rows: str = "nodes") -> None:
    """Refuse a table of attributes that would be huge and nearly empty."""
    if n_rows * n_attributes > SPARE_VALUES + size:
        raise LimitError(
            f"{n_rows:,} {rows} with {n_attributes:,} different attributes pass the limit of "
            f"{SPARE_VALUES:,} values, and one more for each character of the file. Remove rare attributes."
        )


def too_deep(line: int) -> LimitError:
    """The error for nesting past ``MAX_DEPTH``."""
    return LimitError(f"line {line} is nested deeper than the limit of {MAX_DEPTH} levels. Flatten the file.")
