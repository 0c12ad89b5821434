"""Progress reports."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from time import monotonic
from typing import Any

from ..errors import InputTypeError
from ..extras import require
from ..types import Progress
from .meter import current_meter

_DELAY = 2.0  # seconds before a bar that nobody asked for appears, so that quick calls show none


@contextmanager
def reporting(progress: Progress, total: int, label: str) -> Iterator[Callable[[int], object]]:
    """Give a function to call with how much of ``total`` is done, for a ``progress=`` option.

    By default, a call that is part of a metered one adds to that one's progress, and shows no bar.
    """
    if progress is None and (meter := current_meter.get()) is not None:
        yield lambda done: meter.advance(done / max(total, 1))
        return
    if callable(progress):
        yield lambda done: progress(done, total)
        return
    if progress is not None and not isinstance(progress, bool):
        raise InputTypeError(
            f"progress must be None, True, False or a function (done, total), not {progress!r}."
        )
    started = monotonic()
    bar = _bar(total, label, 0) if progress else None
    undecided = progress is None

    def report(done: int) -> None:
        nonlocal bar, undecided
        if undecided and monotonic() - started > _DELAY:
            undecided = False
            if _is_watched() and find_spec("tqdm"):
                bar = _bar(total, label, done)
        if bar is not None:
            bar.update(done - bar.n)

    try:
        yield report
    finally:
        if bar is not None:
            bar.close()


def _in_notebook() -> bool:
    return "ipykernel" in type(sys.stderr).__module__


def _is_watched() -> bool:
    return _in_notebook() or (sys.stderr is not None and sys.stderr.isatty())


def _bar(total: int, label: str, done: int) -> Any:
    # Without ipywidgets, tqdm.auto warns in a notebook; the text bar works there too.
    module = "tqdm.auto" if _in_notebook() and find_spec("ipywidgets") else "tqdm"
    return require(module, "progress").tqdm(total=total, initial=done, desc=label, leave=False)
