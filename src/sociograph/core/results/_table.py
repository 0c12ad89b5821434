"""Several results in one DataFrame."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..errors import InputError, InputTypeError
from ..extras import require
from ..nodes import Nodes
from ..types import NodeValues

if TYPE_CHECKING:
    import pandas


def table(**results: NodeValues) -> "pandas.DataFrame":
    """Join results, dicts or Series by name into one DataFrame, with a column for each keyword.

    A name that some result lacks gets a missing value there. A result with several columns, such as a
    ``Cover``, gives ``keyword_0``, ``keyword_1`` and so on.

    Parameters
    ----------
    **results : result, dict or Series
        Values by node name, or all by edge.

    Returns
    -------
    pandas.DataFrame

    Examples
    --------
    >>> import sociograph as sg
    >>> graph = sg.from_edges([("a", "b"), ("b", "c")])
    >>> sg.table(ties=sg.strength(graph), group=sg.leiden(graph)).loc["b"].tolist()
    [2.0, 0.0]
    """
    pandas = require("pandas", "pandas")
    frames = []
    for keyword, result in results.items():
        if isinstance(result, pandas.Series):
            column = result
        elif isinstance(result, Mapping) and hasattr(result, "to_pandas"):
            column = result.to_pandas()
        elif isinstance(result, Mapping):
            column = pandas.Series(list(result.values()), index=Nodes.of(result, keyword).to_pandas(pandas))
        else:
            raise InputTypeError(
                f"{keyword}= must be a result, or a dict by name, not {type(result).__name__}."
            )
        frames.append(column.to_frame(keyword) if column.ndim == 1 else column.add_prefix(f"{keyword}_"))
    if len({frame.index.nlevels for frame in frames}) > 1:
        raise InputError("Results for nodes and for edges cannot share a table. Make one for each.")
    return pandas.concat(frames, axis=1, sort=False) if frames else pandas.DataFrame()
