"""What every picture needs of matplotlib: axes, literal text, and a key beside the drawing."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ..core.errors import InputTypeError
from ..core.extras import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LITERAL: dict[str, Any] = {"parse_math": False, "usetex": False}  # or "$x$" would be typeset
MOST_TICKS = 80  # with more names along an axis, they are too small to read
MOST_SHAPES = 20_000  # nodes or edges; more would make SVG and PDF files huge, and go in as an image
_LONGEST_TEXT = 32  # characters; a longer name would take the room of the picture


def as_axes(ax: Axes | None, size: tuple[float, float] = (8, 4.5)) -> Axes:
    """The given axes, or those of a new figure of ``size`` inches."""
    if ax is None:
        return require("matplotlib.pyplot", "plot").subplots(figsize=size, layout="constrained")[1]
    if not isinstance(ax, require("matplotlib.axes", "plot").Axes):
        raise InputTypeError(
            f"ax must be one matplotlib Axes, as from `figure, ax = plt.subplots()`, not {type(ax).__name__}."
        )
    return ax


def short_text(value: object) -> str:
    """A name on one short line. Control characters are spelled out: no font has them, and SVG bars them."""
    text = " ".join(str(value).split())
    text = text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 3] + "..."
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def ink() -> Any:
    """The colour of text in the current style."""
    return require("matplotlib", "plot").rcParams["text.color"]


def paper(ax: Axes) -> Any:
    """The colour behind the drawing."""
    return ax.get_facecolor()[:3]


def size_in_points(ax: Axes) -> tuple[float, float]:
    """The room that the axes have once the figure has been laid out."""
    figure: Any = ax.figure.figure  # the whole figure, also from a subfigure
    if (engine := figure.get_layout_engine()) is not None:
        engine.execute(figure)
    return tuple(ax.bbox.size * 72 / figure.dpi)


def name_ticks(
    ax: Axes, sides: str, positions: Iterable[float], names: Sequence[object], share: float = 1.0
) -> None:
    """Write names along a ``share`` of the axis "x", "y" or both, "xy", if they fit; or leave it bare."""
    texts = list(map(short_text, names)) if len(names) <= MOST_TICKS else []
    lengths = dict(zip("xy", size_in_points(ax), strict=True))
    per_name = share * min(lengths[side] for side in sides) / max(len(texts), 1)
    fontsize = min(9.0, 0.75 * per_name)  # leaves a gap between names
    for side in sides:
        axis = ax.xaxis if side == "x" else ax.yaxis
        if not texts or fontsize < 4:
            axis.set_ticks([])
            continue
        # A letter is at most about 0.7 of the font's size wide.
        upright = side == "y" or 0.7 * fontsize * max(map(len, texts)) < per_name
        axis.set_ticks(list(positions), texts, fontsize=fontsize, rotation=0 if upright else 90, **LITERAL)
        axis.set_tick_params(length=0)


def dot(color: Any, **style: Any) -> Any:
    """A legend's mark for a colour."""
    from matplotlib.lines import Line2D

    return Line2D([], [], **{"linestyle": "", "marker": "o", "markersize": 7, "color": color, **style})


def add_legend(ax: Axes, entries: Sequence[tuple[Any, str]], title: str) -> None:
    """A legend of ``(colour, text)`` pairs to the right of the axes."""
    handles, texts = [dot(color) for color, _ in entries], [text for _, text in entries]
    make_legend(
        ax, handles, texts, title, size_in_points(ax)[1], loc="center left", bbox_to_anchor=(1.01, 0.5)
    )


def make_legend(
    ax: Axes, handles: Sequence[Any], texts: Sequence[str], title: str, height: float, **style: Any
) -> Any:
    """A legend in as many columns as ``height`` points call for. The first is ``ax.get_legend()``."""
    from matplotlib.legend import Legend

    options: dict[str, Any] = {
        "title": short_text(title),
        "ncols": -(-len(texts) // max(int(height / 13) - 3, 1)),
        "fontsize": 8,
        "title_fontsize": 9,
        "frameon": False,
        "alignment": "left",
        "handletextpad": 0.5,
        "columnspacing": 0.6,
        "borderaxespad": 0,
        **style,
    }
    blanks = ["-"] * len(texts)  # matplotlib may leave out an entry whose text starts with an underscore
    if ax.get_legend() is None:
        legend = ax.legend(handles, blanks, **options)
    else:
        ax.add_artist(legend := Legend(ax, handles, blanks, **options))
    legend.get_title().update(LITERAL)
    for label, text in zip(legend.get_texts(), texts, strict=True):
        label.update({"text": text, **LITERAL})
    return legend


def open_frame(ax: Axes) -> None:
    """Leave only the left and lower lines of the frame."""
    ax.spines[["top", "right"]].set_visible(False)
