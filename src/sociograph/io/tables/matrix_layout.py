"""Whether a sheet is a matrix rather than a list of edges."""

from typing import NamedTuple

import numpy as np

from ...building.evidence.values import numbers_in
from ...core.types import Array
from ..text.cells import MISSING, all_numbers, as_text
from ..text.headers import is_default_header
from ..text.lines import SAMPLE
from ..text.sheet import Sheet

MARKS = dict.fromkeys(MISSING | {"false"}, 0.0) | {"x": 1.0, "true": 1.0}  # cells in lower case, as numbers


class MatrixLayout(NamedTuple):
    """How a matrix lies in the ``used`` columns of its sheet."""

    has_labels: bool  # the first column names the rows
    is_one_mode: bool  # it is square, and no labels tell its rows from its columns
    is_mirrored: bool  # the labels down the side are those across the top


def matrix_layout(sheet: Sheet) -> MatrixLayout | None:
    """The layout, if labels or cells show the sheet to be a matrix. The first rows and columns decide."""
    if len(used := sheet.used()) < 3 or (height := len(sheet.lines)) < 2:
        return None
    side, *others = (as_text(sheet.columns[i][:SAMPLE]) for i in used[: SAMPLE + 1])
    heads = [sheet.header[i] for i in used] if sheet.header else []
    is_mirrored = len(heads) == height + 1 and set(side) <= set(heads[1:])
    has_labels = is_mirrored or heads[:1] == [""] or _numbers([side]) is None
    values = _numbers(others if has_labels else [side, *others])
    if values is None or (has_labels and len(set(side)) < len(side)):
        return None
    is_square, is_named = len(used) - has_labels == height, has_labels and not all_numbers(side)
    has_corner = heads[:1] == [""] and (is_named or (all_numbers(heads[1:]) and not is_default_header(heads)))
    is_labelled = has_corner or (is_mirrored and (is_named or height > 2))
    may_be_dense = is_named or not heads or is_default_header(heads) or values.shape[1] > 4
    is_numbered = not has_labels and len(set(filter(str.isdecimal, side)) - {"0"}) == len(side)
    if is_numbered and len(used) > 3 and (heads or not is_square) and _are_cells(values[:, 1:]):
        has_labels, is_square = True, len(used) - 1 == height
    elif not (is_labelled or _are_cells(values, is_square, may_be_dense, 3 if is_named else 4)):
        return None
    return MatrixLayout(has_labels, is_square and (is_mirrored or not (heads and has_labels)), is_mirrored)


def _numbers(columns: list[Array]) -> Array | None:
    """Roughly the values of cells that could be those of a matrix."""
    values = numbers_in(
        [MARKS.get(cell.casefold(), cell.replace(",", ".")) for cell in np.concatenate(columns)]
    )
    return None if values is None else np.nan_to_num(values).reshape(len(columns), -1).T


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
    is_flag, has_fractions = np.array([np.isin(values, (0, 1)).all(axis=0), (values % 1).any(axis=0)])
    if (values == values[0]).all():
        return False
    if has_fractions.all() or (is_flag.all() and zeros[:, min(2, width - 1) :].any()):
        return True
    has_ends = wide > 3 and not is_flag[:2].any() and values[:, :2].max() > 4  # more than a small count
    if width < wide or (has_ends and width < 7 and is_flag[2:].all()):
        return False
    # Node 0 may fill one column of a list, but hardly both.
    empty, middle = zeros.mean(axis=0), np.median(values)
    is_sparse = empty[:2].min() >= 0.2 and empty[2:].mean() >= 0.25 and np.mean(empty > 0) >= 0.75
    alike = np.mean((values.min(axis=0) <= middle) & (middle <= values.max(axis=0)))
    # A list is far longer than wide. Few columns may span the median by chance, so more of them must.
    is_dense = may_be_dense and 2 < height < 25 * width and alike > (0.8 if width < 8 else 0.5)
    return bool(is_sparse or is_dense)
