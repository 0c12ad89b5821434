"""The NetworkX backend and Dask."""

from .dask import DaskGraph, from_dask

__all__ = ["DaskGraph", "from_dask"]
