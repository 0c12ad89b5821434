"""Paths that respect time, by one sweep over the records in the order of their starts.

A path may take a record if every earlier one on it started before this one ends. So the times of instants
strictly increase, and intervals that overlap are crossed at once. What passes at one time is held back until
the sweep has read all records of that time. The sweep is sequential by nature, and so loops in Python.
tests/reference/temporal.py has the plain versions.
"""

import math
from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ...core.types import Array

_CHUNK = 4096  # records; after each chunk, those that can no longer matter are left out in bulk
_MOST_BITS = 2**31  # in all nodes' sets together, which is about 300 MB


class Contacts(NamedTuple):
    """Records without loops, sorted by start. ``ends`` is ``starts`` itself if all are instants."""

    tails: Array
    heads: Array
    starts: Array
    ends: Array
    directed: bool

    def reversed(self) -> "Contacts":
        """The records with time and direction turned, in which every path runs backwards."""
        if self.ends is self.starts:
            times = -self.starts[::-1]
            return Contacts(self.heads[::-1], self.tails[::-1], times, times, self.directed)
        order = self.ends.argsort()[::-1]
        return Contacts(
            self.heads[order], self.tails[order], -self.ends[order], -self.starts[order], self.directed
        )

    def arcs(self, settled: bytearray, first: int = 0) -> Iterator[Iterator[tuple[int, int, Any, Any]]]:
        """Chunks of (tail, head, start, end), without those whose head is by then marked as settled."""
        is_settled = np.frombuffer(settled, dtype=bool)
        for low in range(first, len(self.tails), _CHUNK):
            tails, heads = self.tails[low : low + _CHUNK], self.heads[low : low + _CHUNK]
            if not self.directed:
                tails, heads = (
                    np.column_stack([tails, heads]).ravel(),
                    np.column_stack([heads, tails]).ravel(),
                )
            kept = np.flatnonzero(~is_settled[heads])
            rows = low + (kept if self.directed else kept // 2)
            starts = self.starts[rows].tolist()
            ends = starts if self.ends is self.starts else self.ends[rows].tolist()
            yield zip(tails[kept].tolist(), heads[kept].tolist(), starts, ends, strict=True)


class Journeys(NamedTuple):
    """Steps, each to a node from an earlier step or -1; and each node's first step, with its time."""

    step_nodes: Array
    step_origins: Array
    first: dict[int, tuple[int, Any]]


def earliest_journeys(
    contacts: Contacts, n: int, sources: Array, since: Any, max_wait: float, report: Callable[[int], object]
) -> Journeys:
    """The first arrival at each node, with at most ``max_wait`` from one record's end to the next start."""
    step_nodes, step_origins = array("q"), array("q")
    first: dict[int, tuple[int, Any]] = {}
    holds_until, latest_step, settled = [-math.inf] * n, [-1] * n, bytearray(n)
    waiting: defaultdict[int, list[tuple[int, Any]]] = defaultdict(list)  # intervals whose tail had nothing
    passing: deque[tuple[int, Any, int]] = deque((node, math.inf, -1) for node in sources.tolist())

    def deliver(now: Any) -> None:
        while passing:
            node, end, origin = passing.popleft()
            if (until := end + max_wait) <= holds_until[node]:
                continue
            step = len(step_nodes)
            step_nodes.append(node)
            step_origins.append(origin)
            first.setdefault(node, (step, now))
            holds_until[node], latest_step[node], settled[node] = until, step, until == math.inf
            if node in waiting:
                passing.extend((head, end, step) for head, end in waiting.pop(node) if end > now)

    deliver(now := since)
    for done, chunk in enumerate(contacts.arcs(settled)):
        report(done * _CHUNK)
        for tail, head, start, end in chunk:
            if passing and start != now:
                deliver(now)
            if holds_until[tail] >= start:
                passing.append((head, end, latest_step[tail]))
                now = start
            elif end > start:
                waiting[tail].append((head, end))
    deliver(now)
    return Journeys(np.array(step_nodes), np.array(step_origins), first)


def count_reaching(contacts: Contacts, n: int, report: Callable[[float], object]) -> Array:
    """For each node, how many others have a path to it. ``report`` is told the share that is done.

    Each node holds the set of those that have reached it, as the bits of an integer. To bound the memory, a
    large graph is swept several times, each for some of the senders, from the first record that one has.
    """
    m = len(contacts.tails)
    if contacts.ends is not contacts.starts:
        contacts = _in_epochs(contacts)
    first_rows = np.full(n, m)
    for ends in contacts[: 1 if contacts.directed else 2]:
        np.minimum.at(first_rows, ends, np.arange(m))
    senders = first_rows.argsort(kind="stable")[: np.count_nonzero(first_rows < m)]
    counts, width = np.zeros(n, dtype=np.int64), max(_MOST_BITS // max(n, 1), 1)
    for low in range(0, len(senders), width):
        block = senders[low : low + width]
        earliest = contacts.starts[first_rows.item(block.item(0))]
        first = int(contacts.starts.searchsorted(earliest))
        if contacts.ends is not contacts.starts:
            first = 0  # an interval that began earlier may still be open
        sets = [0] * n
        for bit, node in enumerate(block.tolist()):
            sets[node] = 1 << bit
        for done in _sweep(contacts, sets, (1 << len(block)) - 1, first):
            report((low + len(block) * done / m) / len(senders))
        counts += np.fromiter(map(int.bit_count, sets), np.int64, n)
        counts[block] -= 1
    return counts


def _in_epochs(contacts: Contacts) -> Contacts:
    """The same paths on fewer times: starts with no end between them become one, and are spread together."""
    ends = np.sort(contacts.ends)
    return contacts._replace(
        starts=ends.searchsorted(contacts.starts, "right"), ends=ends.searchsorted(contacts.ends) + 1
    )


def _sweep(contacts: Contacts, sets: list[int], everyone: int, first: int) -> Iterator[int]:
    """Pass the sets along the records from the ``first`` on, and yield now and then how far that has come."""
    settled = bytearray(len(sets))
    lasting: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)  # each tail's intervals so far
    passing: list[tuple[int, int]] = []

    def deliver(now: Any) -> None:
        grown = {}
        while passing:
            for node, bits in passing:
                if (merged := sets[node] | bits) != sets[node]:
                    if merged == everyone:
                        merged, settled[node] = everyone, True
                    sets[node] = merged
                    if node in lasting:
                        grown[node] = merged
            passing.clear()
            while grown:
                node, bits = grown.popitem()
                lasting[node] = [(head, end) for head, end in lasting[node] if end > now]
                passing.extend((head, bits) for head, _ in lasting[node])

    now = None
    for done, chunk in enumerate(contacts.arcs(settled, first)):
        yield first + done * _CHUNK
        for tail, head, start, end in chunk:
            if passing and start != now:
                deliver(now)
            if (bits := sets[tail]) != sets[head] and bits:
                passing.append((head, bits))
                now = start
            if end > start:
                lasting[tail].append((head, end))
    deliver(now)
