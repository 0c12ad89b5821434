"""The default colours, and the ``palette=`` option that replaces them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from ..core.arguments.labels import is_collection
from ..core.errors import InputError, InputTypeError
from ..core.types import Array
from .classes import Classes

if TYPE_CHECKING:
    from matplotlib.colors import Colormap

Color: TypeAlias = str | tuple[float, ...]
Palette: TypeAlias = "str | Colormap | Sequence[Color] | Mapping[Any, Color]"

# Six colours of Okabe and Ito; then, in turn, the colour farthest from all before it, in normal vision
# and under the three kinds of dichromacy as simulated by Machado, Oliveira and Fernandes (2009).
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#443300", "#112299", "#dd0044"),
    *("#00ee88", "#9988ff", "#880077", "#771133", "#bbaa55", "#aadd55", "#884400", "#99ddaa", "#446633"),
    *("#006666", "#ff6688"),
)
GREY = "#bbbbbb"  # for classes past the palette, and for nodes without a value
# Edge types start with colours that the first classes of nodes do not have.
EDGE_PALETTE = tuple(PALETTE[at] for at in (18, 8, 10, 13, 6, 11, 7, 19, 15, 17, *range(6), 12, 14, 16, 9))
POSITIVE, NEGATIVE = "#5b7f99", "#d7191c"  # ties
_MOST_QUALITATIVE = 32  # colours in a colour map that is a list for classes, such as "tab20"


def class_colors(classes: Classes, palette: Palette | None, left_out: Array) -> dict[int, Any]:
    """The colour of each class that gets one. Where colours run short, the largest classes get them."""
    if palette is not None and hasattr(palette, "items"):
        return _by_name(classes, dict(palette.items()))
    wanted = np.flatnonzero(~left_out)
    colors = PALETTE if palette is None else _listed(palette, len(wanted))
    numbers = np.array(classes.names)[wanted] if palette is None and classes.are_numbered else np.array([-1])
    if (isinstance(classes.names, range) and palette is None) or (
        (numbers >= 0) & (numbers < len(colors))
    ).all():
        slots = numbers  # a cluster's number is its colour, as in every other picture
    elif len(wanted) <= len(colors):
        slots = np.arange(len(wanted))
    else:
        slots = np.argsort(np.argsort(-classes.sizes[wanted], kind="stable"))
    # Colours that only absent classes would use go to the largest classes that have none.
    drawn = np.isin(wanted, classes.present)
    waiting = np.flatnonzero(drawn & (slots >= len(colors)))
    waiting = waiting[slots[waiting].argsort()][: len(free := np.setdiff1d(range(len(colors)), slots[drawn]))]
    slots[waiting] = free[: len(waiting)]
    drawn &= slots < len(colors)
    return {index: colors[slot] for index, slot in zip(wanted[drawn].tolist(), slots[drawn], strict=True)}


def color_map(palette: Palette) -> Colormap:
    """A palette as a scale for numbers."""
    from matplotlib import colormaps
    from matplotlib.colors import Colormap, LinearSegmentedColormap

    if isinstance(palette, Colormap):
        return palette
    if not isinstance(palette, str):
        colors = _checked(palette)
        return LinearSegmentedColormap.from_list("palette", colors * 2 if len(colors) == 1 else colors)
    if palette not in colormaps:
        raise InputError(
            f"There is no colour map {palette!r} in matplotlib. As a palette, pass a name such as 'viridis' "
            "or 'tab10', a list of colours, or a dict of colours by class."
        )
    return colormaps[palette]


def is_for_classes(palette: Palette | None) -> bool:
    """Whether a palette lists separate colours rather than a scale."""
    return palette is not None and (is_collection(palette) or color_map(palette).N <= _MOST_QUALITATIVE)


def _listed(palette: Palette, count: int) -> list[Any]:
    if is_collection(palette):
        return _checked(palette)
    scale = color_map(palette)
    places: Array = np.arange(scale.N) if is_for_classes(scale) else np.linspace(0.05, 0.95, count)
    return list(map(tuple, scale(places).tolist()))


def _by_name(classes: Classes, palette: dict[Any, Any]) -> dict[int, Any]:
    palette = dict(zip(palette, _checked(palette.values()), strict=True))
    colors = {index: palette[name] for index, name in enumerate(classes.names) if name in palette}
    if len(classes.names) and not colors:
        raise InputError(
            f"The palette has colours for {list(palette)[:5]}, but the classes are {list(classes.names[:5])}"
            f"{' and more' if len(classes.names) > 5 else ''}."
        )
    return colors


def _checked(colors: Any) -> list[Any]:
    from matplotlib.colors import is_color_like, to_rgba

    if not is_collection(colors) or not (listed := list(colors)):
        raise InputTypeError(
            "A palette must be the name of a colour map, a list of colours or a dict of colours by class, "
            f"not {colors!r}."
        )
    for color in listed:
        if not is_color_like(color):
            raise InputError(f"The palette has {color!r}, which is no colour.")
    return list(map(to_rgba, listed))
