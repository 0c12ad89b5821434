"""What people type into a survey that is not one person's name: lists, totals and codes for nobody."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ...core.display import cell
from ...core.errors import InputError
from ...core.types import Array
from ..headings import SUMMARY

_SEPARATORS = ";,|"
_NOBODY = re.compile(r"\W+|no ?(body|one)|none|n/a", re.IGNORECASE)
_USUAL_CODE = re.compile("0|99+")


def split_names(text: str, separator: str) -> list[str]:
    """The names that one cell lists."""
    return [name for name in map(str.strip, text.split(separator)) if name]


def list_separator(respondents: Iterable[Any], nominees: Iterable[Any]) -> str | None:
    """What separates several names in one cell: no respondent has it, and most parts also stand alone."""
    sources, texts = set(map(str, respondents)), {nominee for nominee in nominees if isinstance(nominee, str)}
    for separator in _SEPARATORS:
        lists = [split_names(text, separator) for text in texts if separator in text]
        parts = [name for names in lists if len(names) > 1 for name in names]
        is_known = 2 * sum(name in sources or name in texts for name in parts) > len(parts)
        if is_known and not any(separator in source for source in sources):
            return separator
    return None


def refuse_summary_row(respondents: Array, nominees: Array, place: Callable[[int], str]) -> None:
    """Stop at a last row such as Total that nobody names."""
    for row in np.flatnonzero(np.not_equal(respondents, None))[-1:].tolist():  # type: ignore[call-overload, unused-ignore]
        if SUMMARY.fullmatch(str(name := respondents[row]).strip()) and name not in set(nominees):
            raise InputError(
                f"The last respondent, in {place(row)}, is called {name!r}. Remove that row if it sums up "
                "the others; if it is a person, move it up."
            )


def refuse_codes(
    strangers: set[Any], nominees: Array, answers: Array, is_one_mode: bool, place: Callable[[int], str]
) -> None:
    """Stop at a nominee without a row who stands for nobody. An answer is a row's list for a question."""
    cells: dict[Any, list[int]] = {}
    for i, name in enumerate(nominees):
        if name in strangers:
            cells.setdefault(name, []).append(i)
    is_last = np.append(answers[1:] != answers[:-1], True)
    for name, at in cells.items():
        is_repeated = len(set(answers[at])) < len(at)
        if type(name) is not int:
            is_code = bool(_NOBODY.fullmatch(str(name).strip()))
        elif _USUAL_CODE.fullmatch(str(name)) and (is_one_mode or name == 0):
            is_code = is_repeated or (is_one_mode and len(at) > 1 and all(is_last[at]))
        else:
            is_code = name < 0
        if is_code:
            advice = "; if it is a person, add their row" if is_one_mode else ""
            raise InputError(
                f"The nominee {cell(repr(name))} in {place(at[0])} is no respondent, and looks like a code "
                f"for nobody. Leave such cells empty{advice}."
            )
