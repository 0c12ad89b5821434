"""Graphs whose edges stay on a Dask cluster. Dask itself is imported only when one is built."""

from .building import from_dask
from .graph import DaskGraph

__all__ = ["DaskGraph", "from_dask"]
