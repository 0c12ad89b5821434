"""What every result shares: its text and HTML forms, its plain form for JSON, and read-only arrays."""

import dataclasses
import json
import math
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import issparse

from ..arrays import read_only
from ..display import html_table
from ..nodes import plain, sorted_names


class Preview(NamedTuple):
    """The first rows of a result, out of ``total``, as a notebook shows them."""

    header: Sequence[object]
    rows: Iterable[Sequence[object]]
    total: int


class Result:
    """A subclass gives ``_title`` and ``_preview``, and ``_detail`` if its repr has more to say."""

    def to_dict(self) -> dict[Any, Any]:
        """Give the result as plain values that ``json.dumps`` takes.

        NaN and infinity become None. A tuple that is a key, such as an edge, becomes the JSON text of its
        list, and any other name that JSON lacks becomes text.

        Returns
        -------
        dict
        """
        return json_ready(self._content())

    def _content(self) -> Mapping[Any, Any]:
        """What ``to_dict`` converts. A result that is no mapping, or holds more, overrides it."""
        assert isinstance(self, Mapping)
        return dict(self.items())

    def _title(self) -> str:
        raise NotImplementedError

    def _detail(self) -> str:
        return ""

    def _preview(self) -> Preview:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{'; '.join(filter(None, [self._title(), self._detail()]))}>"

    def _repr_html_(self) -> str:
        return html_table(self._title(), *self._preview())

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._lock()  # arrays come out of a pickle writable

    def _lock(self) -> None:
        for value in vars(self).values():
            for array in (value.data, value.indices, value.indptr) if issparse(value) else (value,):
                if isinstance(array, np.ndarray):
                    read_only(array)


def json_ready(value: Any) -> Any:
    """Any value as dicts, lists, text, finite numbers, truth values and None."""
    value = plain(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Result):
        return value.to_dict()
    if hasattr(value, "_asdict"):
        value = value._asdict()
    elif dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    if isinstance(value, Mapping):
        return {_key(key): json_ready(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(map(json_ready, sorted_names(list(value)) if isinstance(value, Set) else value))
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


def _key(name: Any) -> Any:
    key = json_ready(name)
    return json.dumps(key, ensure_ascii=False) if isinstance(key, list | dict) else key
