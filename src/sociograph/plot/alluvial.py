"""The picture of communities over several snapshots."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..community import Matching, match_communities
from ..core.arguments.labels import is_collection, is_result
from ..core.arguments.options import check_integer
from ..core.errors import InputError, InputTypeError
from ..core.types import Array, PartitionLike
from ..temporal import Tracking
from .canvas import LITERAL, as_axes, short_text, size_in_points
from .palettes import GREY, PALETTE

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BAR = 0.06  # half the width of a community's bar, where snapshots are 1 apart
_GAPS = 0.2  # of the fullest snapshot's height, which sets the bars apart and leaves them most of it
_OTHERS = -1


class _Column(NamedTuple):
    """One snapshot: each node's bar or -1, and the community, size and top of each bar, from the top down."""

    bars: Array
    numbers: Array
    sizes: Array
    tops: Array


def plot_alluvial(
    partitions: Iterable[PartitionLike] | Mapping[Hashable, PartitionLike] | Tracking,
    *,
    max_clusters: int = 12,
    ax: Axes | None = None,
) -> Axes:
    """Draw communities over time: a bar for each, as high as its size, and ribbons for their shared nodes.

    The snapshots go through ``match_communities``, so a community keeps its number and colour. The part of a
    bar that no ribbon meets stands for nodes that are not in the snapshot on that side.

    Parameters
    ----------
    partitions : list or dict of partitions, or Tracking
        The snapshots, in order. The keys of a dict name them. A ``Tracking`` keeps its own numbers.
    max_clusters : int, default 12
        How many of each snapshot's largest communities get a bar. The others share a grey one.
    ax : matplotlib.axes.Axes, optional
        Where to draw. By default a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes drawn on.

    References
    ----------
    M. Rosvall and C. T. Bergstrom, "Mapping change in large networks", PLoS ONE 5 (2010).

    Examples
    --------
    >>> import sociograph as sg
    >>> ax = sg.plot_alluvial({2023: [{"a", "b", "c", "d"}], 2024: [{"a", "b"}, {"c", "d", "e"}]})
    """
    names, chain = _chain(partitions)
    max_clusters = check_integer("max_clusters", max_clusters, 1)
    ax = as_axes(ax, (float(np.clip(1.5 * len(chain), 5, 12)), 4.8))
    height = max(max(len(snapshot) for snapshot in chain), 1)
    columns = [_column(chain[0], np.zeros(len(chain[0])), max_clusters, height)]
    earlier_bars = []
    for before, after in pairwise(chain):
        earlier_bars.append(np.append(columns[-1].bars, [-1])[before.nodes.find_all(after.nodes)])
        middles = np.append(columns[-1].tops + columns[-1].sizes / 2, [np.nan])
        columns.append(_column(after, middles[earlier_bars[-1]], max_clusters, height))
    colors = _colors(columns)
    for x, earlier in enumerate(earlier_bars):
        _add_ribbons(ax, x, columns[x], columns[x + 1], earlier, colors)
    ax.set(xlim=(-0.3, len(chain) - 0.7), ylim=(0.52 * (1 + _GAPS) * height, -0.52 * (1 + _GAPS) * height))
    ax.set_xticks(range(len(chain)), list(map(short_text, names)), **LITERAL)
    ax.set_yticks([])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    width, room = size_in_points(ax)
    if 7 * max(len(short_text(name)) for name in names) > width / len(chain):  # about 7 points a letter
        ax.tick_params(axis="x", labelrotation=90)
    half = max(_BAR, min(8 * len(chain) / width, 0.3))
    for x, column in enumerate(columns):
        _add_bars(ax, x, half, column, colors, least_named=8 * (1 + _GAPS) * height / room)
    return ax


def _chain(partitions: Any) -> tuple[list[Any], list[Matching]]:
    """The names of the snapshots, and their partitions under steady numbers."""
    if isinstance(partitions, Tracking):
        steps = [step for step, partition in enumerate(partitions.partitions) if len(partition)]
        if steps:
            names = [str(partitions.times[i]).replace(" 00:00:00", "") for i in steps]
            return names, [partitions.partitions[i] for i in steps]
        partitions = []
    if is_result(partitions) or not is_collection(partitions):
        raise InputTypeError("partitions must be a list or a dict with a partition for each snapshot.")
    named = dict(partitions.items() if hasattr(partitions, "items") else enumerate(partitions))
    if not named:
        raise InputError("partitions is empty. Pass a partition for each snapshot.")
    chain: list[Matching] = []
    for partition in named.values():
        is_matched = isinstance(partition, Matching) and not chain
        chain.append(
            partition if is_matched else match_communities(chain[-1] if chain else partition, partition)
        )
    return list(named), chain


def _column(snapshot: Matching, origins: Array, max_clusters: int, height: int) -> _Column:
    """Bars in the order of the mean height that their nodes come from, so that few ribbons cross."""
    labels, sizes = snapshot.labels, snapshot.sizes
    numbers = np.argsort(-sizes, kind="stable")[: min(max_clusters, snapshot.n_clusters)]
    known = (labels >= 0) & ~np.isnan(origins)
    total, count = (
        np.bincount(labels[known], values, len(sizes))[numbers] for values in (origins[known], None)
    )
    numbers = numbers[np.argsort(np.where(count > 0, total / np.maximum(count, 1), np.inf), kind="stable")]
    bar_of = np.append(np.full(len(sizes), len(numbers)), [-1])
    bar_of[numbers] = np.arange(len(numbers))
    bars = bar_of[labels]
    heights = np.bincount(bars + 1, minlength=1)[1:]
    gap = min(_GAPS / max(len(heights) - 1, 1), 0.04) * height
    tops = (heights + gap).cumsum() - heights - gap
    tops -= (heights.sum() + gap * (len(heights) - 1)) / 2
    return _Column(bars, np.append(numbers, [_OTHERS])[: len(heights)], heights, tops)


def _colors(columns: list[_Column]) -> dict[int, str]:
    """A community's colour is that of its number, as in ``draw``, or else the one longest out of use."""
    colors, last_used = {_OTHERS: GREY}, dict.fromkeys(reversed(PALETTE), -1)
    for x, column in enumerate(columns):
        for number in sorted(column.numbers.tolist(), key=lambda number: (number not in colors, number)):
            if number not in colors:
                is_free = number < len(PALETTE) and last_used[PALETTE[number]] < max(x - 1, 0)
                colors[number] = PALETTE[number] if is_free else min(last_used, key=last_used.__getitem__)
            if number != _OTHERS:
                last_used[colors[number]] = x
    return colors


def _add_ribbons(
    ax: Axes, x: int, left: _Column, right: _Column, earlier: Array, colors: dict[int, str]
) -> None:
    from matplotlib.collections import PolyCollection

    both, flows = (earlier >= 0) & (right.bars >= 0), np.zeros((len(left.sizes), len(right.sizes)))
    np.add.at(flows, (earlier[both], right.bars[both]), 1)
    starts = left.tops[:, None] + flows.cumsum(axis=1) - flows
    ends = right.tops + flows.cumsum(axis=0) - flows
    along = np.linspace(0, 1, 40)
    xs, ease = x + _BAR + (1 - 2 * _BAR) * along, along**2 * (3 - 2 * along)
    shapes, faces = [], []
    for source, target in sorted(np.argwhere(flows).tolist(), key=lambda pair: -flows[pair[0], pair[1]]):
        upper = starts[source, target] + (ends[source, target] - starts[source, target]) * ease
        lower = upper + flows[source, target]
        shapes.append(np.column_stack([np.append(xs, xs[::-1]), np.append(upper, lower[::-1])]))
        faces.append(colors[left.numbers[source]])
    ax.add_collection(PolyCollection(shapes, facecolors=faces, linewidths=0, alpha=0.4, gid="ribbons"))


def _add_bars(
    ax: Axes, x: int, half: float, column: _Column, colors: dict[int, str], least_named: float
) -> None:
    from matplotlib.colors import to_rgb

    faces = [colors[number] for number in column.numbers.tolist()]
    ax.bar(x, column.sizes, 2 * half, column.tops, color=faces, linewidth=0, zorder=2)
    for number, size, top, face in zip(column.numbers, column.sizes, column.tops, faces, strict=True):
        if size >= least_named * (3 if number == _OTHERS else 1):
            is_dark = np.dot(to_rgb(face), (0.3, 0.59, 0.11)) < 0.5  # the brightness that the eye sees
            style: dict[str, Any] = {"ha": "center", "va": "center", "size": 7.5, "zorder": 3}
            text, turn = ("others", 90) if number == _OTHERS else (str(number), 0)
            ax.text(x, top + size / 2, text, color="white" if is_dark else "black", rotation=turn, **style)
