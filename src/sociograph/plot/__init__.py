"""Pictures, drawn with matplotlib."""

from .network import draw
from .positions import Positions, layout

__all__ = ["Positions", "draw", "layout"]
