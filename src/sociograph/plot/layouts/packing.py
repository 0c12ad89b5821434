"""Puts the separately drawn components of a graph side by side. A position is a complex number."""

import numpy as np

from ...core.types import Array

_ASPECT = 1.15  # width over height of the whole, as figures are a little wider than high
_GAP = 1.4  # between components, where each node has about one unit of area


def packed(positions: Array, sizes: Array) -> Array:
    """Scale, turn and shift the components, which are runs of ``sizes`` nodes, so that none overlap."""
    starts = sizes.cumsum() - sizes
    positions = positions - (np.add.reduceat(positions, starts) / sizes).repeat(sizes)
    spreads = np.sqrt(np.add.reduceat(np.abs(positions) ** 2, starts) / sizes)
    # Areas follow the node counts, with a little extra for large components, which have more to show.
    positions *= (0.42 * sizes**0.52 / np.where(spreads > 0, spreads, 1)).repeat(sizes)
    positions *= _best_turns(positions, starts).repeat(sizes)
    corners, extents = _bounds(positions, starts)
    boxes = extents * 1.05 + _GAP * (1 + 1j)
    return positions + (_box_centres(boxes) - corners - extents / 2).repeat(sizes)


def _bounds(positions: Array, starts: Array) -> tuple[Array, Array]:
    """The lower left corner of each component, and its width and height."""
    low, high = (
        extreme.reduceat(positions.real, starts) + 1j * extreme.reduceat(positions.imag, starts)
        for extreme in (np.minimum, np.maximum)
    )
    return low, high - low


def _best_turns(positions: Array, starts: Array) -> Array:
    """The rotation of each component that gives it the smallest box, lying on its long side."""
    turns, least = np.ones(len(starts), dtype=complex), np.full(len(starts), np.inf)
    for turn in np.exp(1j * np.radians(np.arange(90))):
        extents = _bounds(positions * turn, starts)[1]
        areas = extents.real * extents.imag
        better = areas < least
        least[better] = areas[better]
        turns[better] = np.where(extents.real >= extents.imag, turn, turn * 1j)[better]
    return turns


def _box_centres(boxes: Array) -> Array:
    """Try shelves of several widths, and keep the arrangement that can be drawn largest."""
    order = np.argsort(-boxes.imag.round(1), kind="stable")
    widths, heights = boxes.real[order], np.maximum.accumulate(boxes.imag[order][::-1])[::-1]

    def size_of_whole(centres: Array) -> float:
        return max((centres.real + widths / 2).max() / _ASPECT, (heights / 2 - centres.imag).max())

    # From just under the side of a square to well over it, as shelves waste some room.
    limits = np.maximum(np.sqrt(widths @ heights) * np.linspace(0.9, 1.6, 15), widths.max())
    centres = np.empty_like(boxes)
    centres[order] = min((_shelved(widths, heights, limit) for limit in limits), key=size_of_whole)
    return centres


def _shelved(widths: Array, heights: Array, limit: float) -> Array:
    """The centres of boxes of falling height, set in rows from the top left, one row at a time.

    A row holds boxes of like height. The space that is left beside it is filled before that below it.
    """
    centres = np.empty(len(widths), dtype=complex)
    ends, rising = np.append([0], widths.cumsum()), -heights
    spaces = [(0.0, 0.0, limit, np.inf)]  # left, top, width, height
    first = 0
    while first < len(widths):  # the space below the last row always takes a box
        left, top, width, height = spaces.pop()
        if widths[first] > width or heights[first] > height:
            continue
        fitting = ends.searchsorted(ends[first] + width, side="right") - 1
        # A much lower box starts a new row, or it would waste the room above it.
        last = max(first + 1, min(fitting, rising.searchsorted(0.6 * rising[first])))
        row, row_width, row_height = slice(first, last), ends[last] - ends[first], heights[first]
        centres[row] = left + ends[row] - ends[first] + widths[row] / 2 + 1j * (top - row_height / 2)
        spaces.append((left, top - row_height, width, height - row_height))
        spaces.append((left + row_width, top, width - row_width, row_height))
        first = last
    return centres
