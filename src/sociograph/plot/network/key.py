"""The key of a network picture: legends and colour bars, stacked at the right edge of the axes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...core.types import Array
from ..canvas import LITERAL, dot, make_legend, short_text
from ..colors import Coloring
from .edges import Edges
from .shapes import Shaping, marker_path

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NEUTRAL = "#777777"
_GAP = 12  # points between blocks
_MOST_SHARE = 0.3  # of the width, past which the key to widths is left out
_BAR = (8, 110)  # its width and height


class Block(NamedTuple):
    """A part of the key: its size in points, and a function that puts its upper left corner somewhere."""

    width: float
    height: float
    place: Callable[[float, float], object]
    discard: Callable[[], object] | None = None  # for a block that a small picture can do without


class Key:
    """Collects blocks, and then arranges them in as few columns as the height allows."""

    def __init__(self, ax: Axes, whole: Array) -> None:
        self.ax, self.whole = ax, whole
        self.blocks: list[Block] = []

    def add_nodes(self, coloring: Coloring, shaping: Shaping) -> None:
        """Explain colours and shapes, in one legend if they show the same classes."""
        texts = [text for _, text in coloring.entries]
        together = (
            coloring.classes is not None
            and shaping.classes is not None
            and texts == [text for _, text in shaping.entries]
            and np.array_equal(coloring.classes.labels, shaping.classes.labels)
        )
        markers = [marker for marker, _ in shaping.entries] if together else ["o"] * len(texts)
        self._add_bar(coloring)
        handles = [_mark(color, marker) for (color, _), marker in zip(coloring.entries, markers, strict=True)]
        self._add_legend(handles, texts, coloring.title)
        if shaping.classes is not None and not together:
            handles = [_mark(_NEUTRAL, marker) for marker, _ in shaping.entries]
            self._add_legend(handles, [text for _, text in shaping.entries], shaping.classes.title)

    def add_sizes(self, values: Array, radii: Array, title: str) -> None:
        """Show discs of the sizes that some values have."""
        handles = [dot(_NEUTRAL, markersize=2 * radius, fillstyle="none", mew=0.8) for radius in radii]
        across = max(radii.max(initial=0) / 4, 2)  # in font sizes
        rows = {handle: _row(max(2 * radius, 6)) for handle, radius in zip(handles, radii, strict=True)}
        texts = [f"{value:,.6g}" for value in values]
        self._add_legend(handles, texts, title or "size", "size key", handlelength=across, handler_map=rows)

    def add_edges(self, edges: Edges, unit: float) -> None:
        """Explain the colours, widths and dashes of lines. ``unit`` turns their widths into points."""
        widths, coloring = edges.widths, edges.coloring
        width_of = {text: unit * width for width, text in widths.entries}
        together = coloring is not None and coloring.title == widths.title and bool(coloring.entries)
        if coloring is not None:
            self._add_bar(coloring)
            lines = [
                _line(color, width_of.get(text, 2) if together else 2) for color, text in coloring.entries
            ]
            self._add_legend(lines, [text for _, text in coloring.entries], coloring.title, "edge key")
        if not together:
            lines = [_line(_NEUTRAL, width) for width in width_of.values()]
            self._add_legend(lines, list(width_of), widths.title or "width", "width key")
        if edges.dashed.any():
            lines = [_line(_NEUTRAL, 1.2, linestyle=style) for style in ("-", "--")]
            self._add_legend(lines, ["positive", "negative"], "tie", "sign key")

    def arrange(self, bottom: float) -> float:
        """Place the blocks above ``bottom``, and give the width in points that they take."""
        columns: list[list[Block]] = []
        for block in self.blocks:
            if not columns or _height([*columns[-1], block]) > self.whole[1] - bottom:
                width = block.width + sum(max(other.width for other in column) for column in columns)
                if columns and block.discard is not None and width > _MOST_SHARE * self.whole[0]:
                    block.discard()
                    continue
                columns.append([])
            columns[-1].append(block)
        left = self.whole[0]
        for column in reversed(columns):
            left -= max(block.width for block in column) + 4
            top = min((self.whole[1] + bottom + _height(column)) / 2, self.whole[1])
            for block in column:
                block.place(left / self.whole[0], top / self.whole[1])
                top -= block.height + _GAP
        return self.whole[0] - left

    def _add_legend(
        self, handles: Sequence[Any], texts: Sequence[str], title: str, gid: str = "key", **style: Any
    ) -> None:
        if not handles:
            return
        legend = make_legend(self.ax, handles, texts, title, self.whole[1], loc="upper left", **style)
        legend.set(in_layout=False, gid=gid)
        width, height = legend.get_window_extent().size * 72 / self.ax.figure.dpi
        discard = legend.remove if gid == "width key" else None
        self.blocks.append(Block(width, height, lambda x, y: legend.set_bbox_to_anchor((x, y)), discard))

    def _add_bar(self, coloring: Coloring) -> None:
        from matplotlib.dates import AutoDateFormatter, AutoDateLocator

        if coloring.scale is None:
            return
        ax, (across, up) = self.ax, self.whole
        title = ax.text(0, 0, short_text(coloring.title), transform=ax.transAxes, size=9, va="top", **LITERAL)
        title.set_in_layout(False)
        length = min(_BAR[1], 0.5 * up)

        def place(x: float, y: float) -> None:
            title.set_position((x + 3 / across, y))
            bounds = (x + 6 / across, y - (length + 24) / up, _BAR[0] / across, length / up)
            bar = ax.figure.colorbar(coloring.scale, cax=ax.inset_axes(bounds))
            if coloring.dates:
                bar.locator = locator = AutoDateLocator()
                bar.formatter = AutoDateFormatter(locator)
            bar.ax.tick_params(labelsize=8, which="both")
            bar.ax.yaxis.get_offset_text().set(fontsize=8, ha="left")
            bar.ax.spines[:].set_visible(False)

        width = title.get_window_extent().width * 72 / ax.figure.dpi + 3
        self.blocks.append(Block(max(width, 74 if coloring.dates else 58), length + 28, place))


def _height(column: list[Block]) -> float:
    return sum(block.height + _GAP for block in column) - _GAP


def _row(height: float) -> Any:
    """A legend handler that gives its mark a row of some height."""
    from matplotlib.legend_handler import HandlerLine2D

    class Row(HandlerLine2D):
        def legend_artist(self, legend: Any, orig_handle: Any, fontsize: Any, handlebox: Any) -> Any:
            handlebox.height, handlebox.ydescent = height, height / 2 - 3
            artist: Any = super().legend_artist(legend, orig_handle, fontsize, handlebox)
            artist.set_ydata([3] * len(artist.get_xdata()))  # level with the text
            return artist

    return Row()


def _mark(color: Any, marker: str) -> Any:
    path = marker_path(marker)  # matplotlib scales a path to a fixed extent, which the size undoes
    return dot(color, marker=path, markersize=15 * np.abs(path.vertices).max(), mew=0)


def _line(color: Any, width: float, **style: Any) -> Any:
    from matplotlib.lines import Line2D

    return Line2D([], [], color=color, linewidth=width, solid_capstyle="butt", **style)
