"""The NetworkX backend and Dask."""

__all__: list[str] = []
