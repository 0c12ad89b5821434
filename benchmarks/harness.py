"""Times each library in a process of its own, compares the answers, and prints the ratios."""

import ctypes
import math
import multiprocessing
import pickle
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

OURS = "sociograph"
REPEATS = 15  # the best of these counts; fewer once they have taken REPEAT_SECONDS, preparation included
REPEAT_SECONDS = 2.0
COLUMNS = ["job", "input", "library", "seconds", "our speed-up", "peak MB", "answer"]


@dataclass(frozen=True)
class Entry:
    """One library's way to do a job. Only ``run`` is timed."""

    prepare: Callable[[], Any]  # called anew before each run, so that no cache is warm
    run: Callable[[Any], Any]
    answer: Callable[[Any], Any] = lambda result: result  # the result in a picklable, comparable form


@dataclass(frozen=True)
class Case:
    """A job on one input. ``entries`` starts with ours. ``judge(answer, ours)`` describes an answer."""

    job: str
    input: str
    entries: dict[str, Entry]
    judge: Callable[[Any, Any], str] = field(default=lambda answer, ours: largest_difference(answer, ours))


def fresh(graph: Any) -> Callable[[], Any]:
    """A ``prepare`` that gives a copy of a graph with nothing cached."""
    return lambda: pickle.loads(pickle.dumps(graph))


def largest_difference(answer: Any, ours: Any) -> str:
    """How far an array of scores is from ours, as a share of our largest score."""
    if answer is ours:
        return ""
    error = np.abs(np.asarray(answer) - np.asarray(ours)).max() / (np.abs(ours).max() or 1.0)
    return f"{'agrees' if error < 1e-6 else 'DIFFERS'} ({error:.0e})"


def run_cases(cases: Iterable[Case], timeout: float, skip: Iterable[str] = ()) -> list[dict[str, Any]]:
    """Run the cases, printing a Markdown table as it grows, and return its rows."""
    print(f"| {' | '.join(COLUMNS)} |\n|{'---|' * len(COLUMNS)}", flush=True)
    rows = []
    for case in cases:
        our_seconds, our_answer = math.nan, None
        for library, entry in case.entries.items():
            if library in skip:
                continue
            seconds, peak, answer, failure = _in_child(entry, timeout)
            if library == OURS:
                our_seconds, our_answer = seconds, answer
            verdict = failure or ("not compared" if our_answer is None else case.judge(answer, our_answer))
            values = [case.job, case.input, library, seconds, seconds / our_seconds, peak, verdict]
            rows.append(dict(zip(COLUMNS, values, strict=True)))
            cells = [f"{v:.4g}".replace("nan", "") if isinstance(v, float) else v for v in values]
            print(f"| {' | '.join(cells)} |", flush=True)
    return rows


def _in_child(entry: Entry, timeout: float) -> tuple[float, float, Any, str]:
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(_measure(entry)))
    child.start()
    sender.close()
    try:
        if not receiver.poll(timeout):
            return math.nan, math.nan, None, f"stopped after {timeout:g} s"
        return *receiver.recv(), ""
    except EOFError:
        return math.nan, math.nan, None, "failed"
    finally:
        child.kill()
        child.join()


def _measure(entry: Entry) -> tuple[float, float, Any]:
    times: list[float] = []
    deadline = time.perf_counter() + REPEAT_SECONDS
    while len(times) < REPEATS and time.perf_counter() < deadline:
        prepared = entry.prepare()
        before = 0.0 if times else _reset_peak()
        started = time.perf_counter()
        result = entry.run(prepared)
        times.append(time.perf_counter() - started)
        if len(times) == 1:
            peak = _megabytes("VmHWM") - before
    return min(times), peak, entry.answer(result)


def _reset_peak() -> float:
    """Start the process's record of peak memory afresh, and give the memory in use. Linux only."""
    if (switch := Path("/proc/self/clear_refs")).exists():
        ctypes.CDLL(None).malloc_trim(0)  # or freed memory would be used again unseen
        switch.write_text("5")
    return _megabytes("VmRSS")


def _megabytes(key: str) -> float:
    if not (status := Path("/proc/self/status")).exists():
        return math.nan
    return int(status.read_text().split(f"{key}:")[1].split()[0]) * 1024 / 1e6
