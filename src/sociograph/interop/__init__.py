"""The NetworkX backend and Dask."""

from ..core.exports import publish
from .dask import DaskGraph, from_dask

__all__ = ["DaskGraph", "from_dask"]
publish(globals())
