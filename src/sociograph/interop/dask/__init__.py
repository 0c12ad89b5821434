"""Graphs whose edges stay on a Dask cluster. Dask itself is imported only when one is built."""

from .graph import DaskGraph, from_dask

__all__ = ["DaskGraph", "from_dask"]
