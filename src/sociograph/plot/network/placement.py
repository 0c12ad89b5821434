"""Where names go: never on top of each other, and tied to their node by a line where there is doubt.

Lengths are in points, and a place on the page is a complex number.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.arrays import top_positions
from ...core.types import Array
from ..canvas import LITERAL, ink, paper
from .marks import add_polygons, off_page, on_page

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FONT_SIZE = 8.5  # small, but still legible in print
_MARGIN = 1.5  # round each label
_STYLE: dict[str, Any] = {"size": FONT_SIZE, "ha": "center", "va": "center", "zorder": 6, **LITERAL}
_SIDES = np.exp(1j * np.radians([90, 270, 0, 180, 45, 135, 315, 225]))  # in order of preference
_AROUND = np.exp(2j * np.pi * np.arange(24) / 24)  # the directions tried for a line to a label
_LEADERS = np.array([7, 13, 20, 30, 45, 65, 90, 120])  # the lengths tried for a line to a label
_MOST_LEADERS = 40  # the labels that may get one; more lines would be taken for edges
_MOST_OBSTACLES = 2_000  # the largest nodes; the rest are dots, which a label may cover


class Page:
    """The nodes, places along the edges, and the labels and leader lines so far, between two corners."""

    def __init__(self, ax: Axes, points: Array, radii: Array, lines: Array, corners: Array) -> None:
        self.ax, self.points, self.radii, self.corners = ax, points, radii, corners
        self.centres, self.lines = on_page(ax, points), lines
        self.obstacles = top_positions(radii, _MOST_OBSTACLES)
        self.boxes = np.zeros((2, 0), dtype=complex)  # the middle and the half-size of each label
        self.leaders = np.zeros((2, 0), dtype=complex)  # the two ends of each line

    def name_outline(self, text: str, color: Any, hull: Array) -> None:
        """Write a name just outside a convex outline, whose corners run anticlockwise."""
        from matplotlib.colors import to_rgb

        shade = 0.75 * np.array(to_rgb(color)) + 0.25 * np.array(to_rgb(ink()))
        label, half = self._text(text, (0, 0), gid="outline name", weight="bold", color=shade, size=9.5)
        sides = np.roll(hull, -1) - hull
        middles = _beside(hull + sides / 2, -1j * sides / np.abs(sides), half)
        outward = np.abs(middles - self.centres.mean())
        costs = self._hidden(middles, half + 4 + 4j, self.obstacles).sum(axis=1) - 0.2 * outward
        best = (costs + 1e6 * ~self._free(middles, half)).argmin()
        label.set(position=off_page(self.ax, middles[[best]])[0], bbox=self._backing())
        self.boxes = np.append(self.boxes, [[middles[best]], [half]], axis=1)

    def name_nodes(self, labels: Mapping[int, str]) -> list[int]:
        """Put each label where it hides least, or nowhere if every place is taken. Gives the nodes named."""
        from matplotlib.patheffects import withStroke

        named, led, wanted = [], [], np.array(list(labels)[:_MOST_LEADERS], dtype=int)
        for rank, (node, text) in enumerate(labels.items()):
            label, half = self._text(text, self.points[node], gid="label")
            found = self._best_place(node, half, wanted, rank < _MOST_LEADERS)
            if found is None:
                label.remove()
                continue
            middle, leader = found
            label.set(transform=_shifted(self.ax, middle - self.centres[node]), bbox=self._backing())
            self.boxes = np.append(self.boxes, [[middle], [half]], axis=1)
            named.append(node)
            if leader[0] != leader[1]:
                self.leaders = np.append(self.leaders, leader[:, None], axis=1)
                led.append(node)
        if led:
            lines = (self.leaders - self.centres[led]).T
            style = {"facecolors": "none", "edgecolors": [ink()], "linewidths": 0.9, "closed": False}
            halo = [withStroke(linewidth=2.0, foreground=paper(self.ax), alpha=0.5)]
            add_polygons(
                self.ax, lines, self.points[led], gid="leaders", zorder=5, path_effects=halo, **style
            )
        return named

    def name_outwards(self, labels: Mapping[int, str], directions: Array) -> None:
        """Write each name along its node's direction, where the one before it leaves room."""
        taken, radius = np.zeros(0, dtype=complex), self.radii.max()
        for node, text in labels.items():
            if np.abs(taken - self.centres[node]).min(initial=np.inf) < FONT_SIZE:
                continue
            taken, direction = np.append(taken, self.centres[node]), directions[node]
            flipped = direction.real < 0  # or it would be upside down
            label, _ = self._text(text, self.points[node], gid="label", ha="right" if flipped else "left")
            label.set(
                rotation=np.angle(-direction if flipped else direction, deg=True), rotation_mode="anchor"
            )
            label.set_transform(_shifted(self.ax, direction * (radius + 3)))

    def _best_place(
        self, node: int, half: complex, wanted: Array, may_lead: bool
    ) -> tuple[complex, Array] | None:
        """The middle of a node's label, and the ends of the line to it, which are equal if it needs none."""
        directions = np.append(_SIDES, np.tile(_AROUND, len(_LEADERS) * may_lead))
        lengths = np.append(np.zeros(len(_SIDES)), _LEADERS.repeat(len(_AROUND) * may_lead))
        rims = self.centres[node] + directions * self.radii[node]
        tips = rims + directions * lengths
        middles = _beside(tips, directions, half)
        free = self._free(middles, half)
        if may_lead:
            along = rims[:, None] + (tips - rims)[:, None] * np.linspace(0, 1, 20)
            free &= (lengths == 0) | ~_inside(along[..., None] - self.boxes[0], self.boxes[1]).any(
                axis=(1, 2)
            )
        if not free.any():
            return None
        lengths, rims, tips, middles = lengths[free], rims[free], tips[free], middles[free]
        others = np.union1d(self.obstacles, wanted)
        others = others[(others != node) & (np.abs(self.centres[others] - self.centres[node]) < 300)]
        # The costs rank the faults. A name that could be another node's is worst, then a leader that
        # crosses something, then having a leader at all, and last hiding a node or an edge.
        is_wanted = np.isin(others, wanted)
        costs = self._hidden(middles, half, others) @ np.where(is_wanted, 8.0, 1.0) + np.arange(
            len(lengths)
        ).clip(max=8)
        # Without a line, a name that also touches another node of some size could be that one's.
        rivals = others[is_wanted | (self.radii[others] > 0.45 * self.radii[node])]
        doubtful = self._hidden(middles, half + 4.5 + 4.5j, rivals).any(axis=1)
        costs += np.where(lengths > 0, 45 + 2.0 * lengths, 400 * doubtful)
        near = self.lines[np.abs(self.lines - self.centres[node]) < 120]
        costs += 8 * np.sqrt(_inside(middles[:, None] - near, half).sum(axis=1))
        costs += 150 * _crossings(rims, tips, *self.leaders)
        costs += 150 * _passes(rims, tips, self.centres[others[is_wanted]], self.radii[others[is_wanted]])
        best = costs.argmin()
        return middles[best], np.array([rims[best], tips[best]])

    def _text(self, text: str, point: Iterable[float], **style: Any) -> tuple[Any, complex]:
        """A new label, and half its width and height."""
        x, y = point
        label = self.ax.text(x, y, text, in_layout=False, **{**_STYLE, **style})
        half = np.array(label.get_window_extent().size) * 36 / self.ax.figure.dpi + _MARGIN
        return label, complex(*half)

    def _free(self, middles: Array, half: complex) -> Array:
        """Whether a label would lie on the page, and on no other label or line."""
        low, high = self.corners @ [1, 1j]
        lines = (self.leaders[0, :, None] + np.diff(self.leaders, axis=0).T * np.linspace(0, 1, 20)).ravel()
        return (
            _inside(middles - (low + high) / 2, (high - low) / 2 - half)
            & ~_inside(middles[:, None] - self.boxes[0], half + self.boxes[1]).any(axis=1)
            & ~_inside(middles[:, None] - lines, half).any(axis=1)
        )

    def _hidden(self, middles: Array, half: complex, nodes: Array) -> Array:
        """How much of each node, taken as a square, a label at each of ``middles`` would cover."""
        offsets, radii = middles[:, None] - self.centres[nodes], 0.9 * self.radii[nodes]
        across = (half.real - _MARGIN + radii - np.abs(offsets.real)).clip(0, 2 * radii)
        return across * (half.imag - _MARGIN + radii - np.abs(offsets.imag)).clip(0, 2 * radii)

    def _backing(self) -> dict[str, Any]:
        return {"boxstyle": "round,pad=0.12", "facecolor": paper(self.ax), "alpha": 0.8, "linewidth": 0}


def text_width(ax: Axes, texts: Iterable[str]) -> float:
    """The width of the widest of some labels, judged by the longest few."""
    labels = [ax.text(0, 0, text, **_STYLE) for text in sorted(texts, key=len)[-10:]]
    width = max((label.get_window_extent().width for label in labels), default=0.0)
    for label in labels:
        label.remove()
    return width * 72 / ax.figure.dpi


def _beside(places: Array, directions: Array, half: complex) -> Array:
    """The middles of boxes that touch some places and extend from them in some directions."""
    x, y = (np.clip(1.5 * part, -1, 1) for part in (directions.real, directions.imag))
    return places + x * half.real + 1j * y * half.imag


def _inside(offsets: Array, half: Any) -> Array:
    return (np.abs(offsets.real) < half.real) & (np.abs(offsets.imag) < half.imag)


def _crossings(starts: Array, ends: Array, other_starts: Array, other_ends: Array) -> Array:
    """How many of the other lines each line crosses."""

    def straddles(a: Array, b: Array, c: Array, d: Array) -> Array:
        return ((b - a).conj() * (c - a)).imag * ((b - a).conj() * (d - a)).imag < 0

    lines, others = (starts[:, None], ends[:, None]), (other_starts, other_ends)
    return (straddles(*lines, *others) & straddles(*others, *lines)).sum(axis=1)


def _passes(starts: Array, ends: Array, centres: Array, radii: Array) -> Array:
    """Through how many discs each line runs."""
    spans, offsets = (ends - starts)[:, None], centres - starts[:, None]
    shares = ((offsets * spans.conj()).real / (np.abs(spans) ** 2 + 1e-9)).clip(0, 1)
    return (np.abs(offsets - shares * spans) < radii).sum(axis=1)


def _shifted(ax: Axes, offset: complex) -> Any:
    from matplotlib.transforms import ScaledTranslation

    return ax.transData + ScaledTranslation(offset.real / 72, offset.imag / 72, ax.figure.dpi_scale_trans)
