"""Tables that would pass for a list of edges and give a wrong graph."""

import re
from typing import Any

import numpy as np

from ...core.types import Array
from .headers import is_default_header, names_ends
from .lines import BLANKS, SAMPLE
from .sheet import Sheet
from .values import MISSING, all_numbers, as_text, is_number

_LINK = re.compile("<?[-=\u2013\u2014]+>?|[<>\u2190\u2192\u2194]")
_OPEN_BRACKET = re.compile(r"[(\[{][^)\]}]*")
_MARKS = dict.fromkeys(MISSING | {"false"}, 0.0) | {"x": 1.0, "true": 1.0}  # in the cells of a matrix


def refuse_lookalikes(sheet: Sheet, chosen: dict[str, Any], encoding: str) -> None:
    """Stop at a matrix, a table of nodes or a notation for edges, unless columns were ``chosen``."""
    header = [own.casefold() for own in sheet.header or []]
    is_chosen = any(own is not None and not isinstance(own, bool) for own in chosen.values())
    if is_chosen or not len(sheet.lines) or names_ends(header) or "weight" in header:
        return
    choose = "choose the columns with source= and target=."
    if header[:2] in (["id", "label"], ["id", "name"]):
        raise sheet.dialect.error(
            sheet.start,
            f"starts with id and {header[1]}, as in a table of nodes. Read the file of edges, and pass "
            f"this one as node_data=; or {choose}",
        )
    _refuse_matrix(sheet, encoding, choose)
    first = sheet.row(0)
    if header or len(first) < 2:
        return
    left, right = (as_text(column[:SAMPLE]) for column in sheet.columns[:2])
    if len(first) > 2 and all(map(_LINK.fullmatch, right)):
        weight = ", weight=3 if that field is the weight" * (len(first) > 3)
        advice = f"Pass source=0 and target=2{weight}, and directed=True for arrows."
        raise sheet.error(0, f"has {first[1]!r} between the names", advice)
    if any(own.endswith((")", "]", "}")) for own in first[1:]) and all(map(_OPEN_BRACKET.fullmatch, left)):
        advice = "Remove the brackets; or, if they belong to a name, put double quotes round it."
        raise sheet.error(0, "has brackets round several fields", advice)
    are_words = not any(own[:1].isdigit() or is_number(own) for own in first[:4])
    if sheet.dialect.delimiter == BLANKS and len(first) > 3 and are_words:  # Ann Lee Bo Ray
        advice = f"Put double quotes round names that hold spaces, or {choose}"
        raise sheet.error(0, f"has {len(first)} fields separated by spaces", advice)


def refuse_counts(sheet: Sheet) -> None:
    """Many files start with the numbers of nodes and edges, "n m" or "n n m", which looks like an edge."""
    n_edges, ends = len(sheet.lines) - 1, sheet.columns[:2]
    if n_edges < 5 or any(column.dtype.kind != "i" for column in ends):  # a few may match by chance
        return
    if (first := sheet.row(0)) in ([first[0], str(n_edges)], [first[0], first[0], str(n_edges)]):
        n_nodes, highest = int(first[0]), max(column[1:].max() for column in ends)
        if highest <= n_nodes and (len(first) == 3 or (highest < n_edges and n_nodes <= n_edges)):
            advice = f"Pass skip_lines={sheet.start} if it counts them, or header=False if it is an edge."
            raise sheet.error(0, "may be an edge, or count the nodes and edges below it", advice)


def _refuse_matrix(sheet: Sheet, encoding: str, choose: str) -> None:
    used = [i for i in range(len(sheet.columns)) if not sheet.is_empty(i)]
    if len(used) < 3 or len(sheet.lines) < 2:
        return
    cells = np.array([as_text(sheet.columns[i][:SAMPLE]) for i in used[: SAMPLE + 1]]).T
    heads = [sheet.header[i] for i in used] if sheet.header else []
    side = cells[:, 0].tolist()
    is_mirrored = len(heads) == len(sheet.lines) + 1 and set(side) <= set(heads[1:])
    has_labels = is_mirrored or heads[:1] == [""] or _numbers(cells[:, :1]) is None
    if (values := _numbers(cells[:, has_labels:])) is None or (has_labels and len(set(side)) < len(side)):
        return
    is_square = len(used) - has_labels == len(sheet.lines)
    is_named = has_labels and not all_numbers(side)
    has_corner = heads[:1] == [""] and (is_named or (all_numbers(heads[1:]) and not is_default_header(heads)))
    is_labelled = has_corner or (is_mirrored and (is_named or len(side) > 2))
    may_be_dense = is_named or not heads or is_default_header(heads) or values.shape[1] > 4
    is_numbered = not has_labels and len(set(filter(str.isdecimal, side)) - {"0"}) == len(side)
    if is_numbered and len(used) > 3 and (heads or not is_square) and _are_cells(values[:, 1:]):
        has_labels, is_square = True, len(used) - 1 == len(sheet.lines)
    elif not (is_labelled or _are_cells(values, is_square, may_be_dense, 3 if is_named else 4)):
        return
    is_one_mode = is_square and (is_mirrored or not (heads and has_labels))
    loader = _loader(sheet, used, has_labels, set(cells[:, has_labels:].flat), encoding)
    if is_one_mode and has_labels and not heads:
        loader += ".pipe(lambda table: table.set_axis(table.index, axis=1))"
    other = " (from_biadjacency if rows and columns are different things)" * (is_one_mode and not is_mirrored)
    raise sheet.dialect.error(
        sheet.start,
        f"starts what looks like a matrix. Use from_{'' if is_one_mode else 'bi'}adjacency({loader}){other}; "
        f"or, if it is a list of edges, {choose}",
    )


def _numbers(cells: Array) -> Array | None:
    """Roughly the values of cells that could be those of a matrix."""
    try:
        rows = [[_MARKS.get(own.casefold(), own.replace(",", ".")) for own in row] for row in cells]
        return np.nan_to_num(np.array(rows, dtype=object).astype(float))
    except ValueError:
        return None


def _are_cells(values: Array, is_square: bool = False, may_be_dense: bool = False, wide: int = 4) -> bool:
    """Whether all columns hold the same kind of number, where a list has names and then something else.

    With fewer than ``wide`` columns, only a square, zeros and ones, or fractions can be told from a list.
    """
    (height, width), zeros = values.shape, values == 0
    if is_square and width > 2:
        corner = values[:height, :height]  # of a large table, only a sample is here
        is_symmetric = (corner == corner.T).all() and (width > 3 or len(set(values.diagonal())) == 1)
        if is_symmetric or zeros.diagonal().all() or (may_be_dense and width > 5):
            return True
    if (values == values[0]).all():
        return False
    if np.isin(values, (0, 1)).all() and zeros[:, min(2, width - 1) :].any():
        return True
    if (values != values.round()).any(axis=0).all():
        return True  # fractions where names should be
    if width < wide:
        return False
    # Node 0 may fill one column of a list, but hardly both.
    empty, middle = zeros.mean(axis=0), np.median(values)
    is_sparse = empty[:2].min() >= 0.2 and empty[2:].mean() >= 0.25 and np.mean(empty > 0) >= 0.75
    alike = np.mean((values.min(axis=0) <= middle) & (middle <= values.max(axis=0)))
    is_dense = may_be_dense and 2 < height < 25 * width and alike > (0.8 if width < 8 else 0.5)
    return bool(is_sparse or is_dense)


def _loader(sheet: Sheet, used: list[int], has_labels: bool, cells: set[str], encoding: str) -> str:
    """The call that loads a matrix as it is laid out."""
    delimiter, rows = sheet.dialect.delimiter, sheet.lines.tolist()
    skipped = sorted(set(range(rows[-1])) - {line - 1 for line in [sheet.start, *rows]})
    words = sorted(own for own in cells if own.casefold() in MISSING)
    options = {
        "sep": r"\s+" if delimiter == BLANKS else delimiter,
        "skiprows": len(skipped) if len(skipped) < sheet.start else skipped,
        "nrows": len(rows),
        "header": 0 if sheet.header else None,
        "usecols": range(used[0], used[-1] + 1) if len(used) < len(sheet.columns) else None,
        "index_col": 0 if has_labels else None,
        "decimal": "," if any("," in own for own in cells) else ".",
        "na_values": list(filter(None, words)),
        "encoding": encoding,
    }
    usual = {"sep": ",", "skiprows": 0, "header": 0, "decimal": ".", "na_values": [], "encoding": "utf-8-sig"}
    is_plain = all_numbers(cells) and options["decimal"] == "." and len(skipped) < sheet.start
    if is_plain and not (sheet.header or has_labels or options["usecols"] or delimiter[1:]):
        split = f"delimiter={delimiter!r}, " * (delimiter != BLANKS)
        return f"numpy.loadtxt(path, {split}skiprows={len(skipped)}, max_rows={len(rows)}, {encoding=})"
    listed = ", ".join(f"{name}={value!r}" for name, value in options.items() if value != usual.get(name))
    filled = ".notna()" if cells & {"x", "X"} else ".fillna(0)" * bool(words)
    return f"pandas.read_csv(path, {listed}){filled}{'.to_numpy()' * (not sheet.header and not has_labels)}"
