"""The type of the ``executor=`` option."""

from collections.abc import Callable
from typing import Any, Protocol


class Executor(Protocol):
    """A ``concurrent.futures.Executor`` or a Dask ``Client``."""

    @property
    def submit(self) -> Callable[..., Any]: ...
