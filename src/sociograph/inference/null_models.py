"""Is a figure more than chance? A Monte Carlo test against rewired copies."""

import math
from collections.abc import Callable, Mapping
from contextlib import closing
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal, SupportsFloat, get_args

import numpy as np

from ..building.as_graph import as_graph
from ..core.arguments.options import as_generator, check_choice, check_integer
from ..core.arrays import read_only
from ..core.display import counted
from ..core.errors import InputError, InputTypeError
from ..core.extras import require
from ..core.graph import Graph
from ..core.results.base import Preview, Result
from ..core.threads.batches import count_workers, map_batches
from ..core.types import Array, GraphLike, Progress, Seed
from .rewiring import Null, rewire

if TYPE_CHECKING:
    import pandas

Alternative = Literal["two-sided", "greater", "less"]
_ROUNDING = 1e-12  # values that differ by less than this share of their size are equal
_THREADED_EDGES = 20_000  # with fewer, threads lose more in waiting for each other than they gain


class NullTest(Result):
    """A statistic of a graph, beside its values on random graphs.

    Examples
    --------
    >>> import sociograph as sg
    >>> sg.null_test(sg.datasets.star(5), sg.density)
    <NullTest: 100 rewired graphs; observed 0.4, mean 0.4, std 0, z nan, p_value 1 (two-sided)>
    """

    def __init__(self, observed: float, samples: Array, alternative: Alternative) -> None:
        self._observed, self._samples, self._alternative = observed, read_only(samples), alternative

    @property
    def observed(self) -> float:
        """The statistic of the graph itself."""
        return self._observed

    @property
    def samples(self) -> Array:
        """The statistic of each rewired graph. Those that are NaN take no part in the other figures."""
        return self._samples

    @property
    def alternative(self) -> Alternative:
        """The tail that ``p_value`` measures."""
        return self._alternative

    @property
    def mean(self) -> float:
        """The mean of the samples."""
        differences, unit = self._differences()
        return float(np.nanmean(self._samples / unit) * unit) if differences.any() else self._observed

    @property
    def std(self) -> float:
        """The standard deviation of the samples, with n - 1 as the divisor."""
        differences, unit = self._differences()
        return float(differences.std(ddof=1) * unit) if np.ptp(differences) > _ROUNDING else 0.0

    @property
    def z(self) -> float:
        """``(observed - mean) / std``. If ``std`` is 0 it is infinite, or NaN if they are all equal."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return float(np.divide(self._observed - self.mean, self.std))

    @property
    def p_value(self) -> float:
        """``(1 + k) / (1 + n)``, where k of the n samples are at least as extreme as ``observed``."""
        values = np.append(self._differences()[0], [0.0])
        if self._alternative == "two-sided":
            values = np.abs(values - values.mean())
        elif self._alternative == "less":
            values = -values
        return float(np.mean(values >= values[-1] - _ROUNDING))

    def to_pandas(self) -> "pandas.Series":
        """Give the five figures as a Series, so that several tests make a table.

        Returns
        -------
        pandas.Series
        """
        return require("pandas", "pandas").Series(self._figures())

    def _differences(self) -> tuple[Array, float]:
        """Each defined sample less the observed value, in a unit that keeps their squares in range."""
        samples = self._samples[~np.isnan(self._samples)]
        unit = math.ldexp(0.5, math.frexp(max(np.abs(samples).max(), abs(self._observed)))[1])
        differences = samples / unit - self._observed / unit
        return np.where(np.abs(differences) > _ROUNDING, differences, 0.0), unit

    def _figures(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in ("observed", "mean", "std", "z", "p_value")}

    def _content(self) -> Mapping[Any, Any]:
        return {**self._figures(), "alternative": self._alternative, "samples": self._samples}

    def _title(self) -> str:
        title = f"NullTest: {counted(len(self._samples), 'rewired graph')}"
        undefined = int(np.isnan(self._samples).sum())
        return f"{title}, {undefined:,} left out as NaN" if undefined else title

    def _detail(self) -> str:
        figures = ", ".join(f"{name} {value:.4g}" for name, value in self._figures().items())
        return f"{figures} ({self._alternative})"

    def _preview(self) -> Preview:
        figures = self._figures()
        return Preview([*figures, "alternative"], [[*figures.values(), self._alternative]], 1)


def null_test(
    graph: GraphLike,
    statistic: Callable[[Graph], SupportsFloat],
    *,
    null: Null = "degrees",
    n_samples: int = 100,
    alternative: Alternative = "two-sided",
    trials_per_edge: int = 10,
    rng: Seed = 0,
    workers: int | None = None,
    progress: Progress = None,
) -> NullTest:
    """Test whether a figure is more than chance, by computing it on random copies of the graph.

    The p-value is ``(1 + k) / (1 + n)``, where k of the n copies are at least as extreme as the graph. It
    is never 0: with 100 copies the least is 1/101.

    Parameters
    ----------
    graph : Graph, sparse matrix or NetworkX graph
    statistic : callable
        Takes a ``Graph`` and returns one number, as ``transitivity`` does. Copies on which it is NaN are
        left out, and the result says how many. NaN on the graph itself, or infinity on any, is an error.
    null : {"degrees", "density", "strengths", "nodes"}, default "degrees"
        What the copies keep, in each layer on its own. See ``rewire``.
    n_samples : int, default 100
        The number of copies, at least 2.
    alternative : {"two-sided", "greater", "less"}, default "two-sided"
        Which copies count as extreme: those as far as the graph from the mean of all the values, on
        either side; those as high; or those as low.
    trials_per_edge : int, default 10
        As in ``rewire``.
    rng : int or numpy.random.Generator, default 0
        Draws the copies.
    workers : int, optional
        The number of threads that draw copies; by default all cores from 20,000 edges. It changes no result.
        The statistic runs meanwhile on the calling thread, on one copy after another.
    progress : bool or callable, optional
        Show a bar, or call ``progress(done, total)``. By default a slow call on a terminal shows one.

    Returns
    -------
    NullTest
        With ``observed``, ``mean``, ``std``, ``z``, ``p_value`` and ``samples``.

    References
    ----------
    B. Phipson and G. K. Smyth, "Permutation p-values should never be zero", Statistical Applications in
    Genetics and Molecular Biology 9 (2010).

    Examples
    --------
    >>> import sociograph as sg
    >>> test = sg.null_test(sg.datasets.les_miserables(), sg.transitivity)
    >>> round(test.observed, 2), test.z > 10, round(test.p_value, 4)
    (0.5, True, 0.0099)
    """
    graph = as_graph(graph, signed=True)
    if not callable(statistic):
        raise InputTypeError(
            "statistic must be a function that takes a graph, such as sg.transitivity without brackets, "
            f"not {type(statistic).__name__}."
        )
    check_choice("alternative", alternative, get_args(Alternative))
    check_choice("null", null, get_args(Null))
    check_integer("trials_per_edge", trials_per_edge, 1)
    seeds = as_generator(rng).integers(2**63, size=check_integer("n_samples", n_samples, 2)).tolist()
    workers = count_workers(workers, graph.n_edges >= _THREADED_EDGES)
    observed = _as_number(statistic(graph), "this graph")
    if math.isnan(observed):
        raise InputError("The statistic is undefined (NaN) on this graph, so there is nothing to test.")

    def copy_of(graph: Graph, seed: int) -> Graph:
        return rewire(graph, null=null, trials_per_edge=trials_per_edge, rng=seed, progress=False)

    copies: Any = map_batches(copy_of, graph, seeds, workers=workers, progress=progress, label="null test")
    with closing(copies):  # an error in the statistic stops the threads
        samples = np.array([_as_number(statistic(copy), "a rewired copy") for copy in copies])
    if (undefined := int(np.isnan(samples).sum())) > len(samples) - 2:
        raise InputError(
            f"The statistic is undefined (NaN) on {undefined:,} of the {len(samples):,} rewired copies, "
            "which leaves too few to compare with."
        )
    return NullTest(observed, samples, alternative)


def _as_number(value: object, where: str) -> float:
    if isinstance(value, np.ndarray | np.generic) and not value.ndim:
        value = value.item()
    if not isinstance(value, Real):
        raise InputTypeError(
            f"The statistic must return one number, but on {where} it returned {type(value).__name__}. "
            "Reduce a result to one, as in lambda g: sg.pagerank(g).array.max()."
        )
    if math.isinf(value):
        raise InputError(
            f"The statistic is infinite on {where}, so it has no mean. Test a finite figure, such as its "
            "reciprocal."
        )
    return float(value)
