"""The caps on searches whose output can grow exponentially."""

import math

from ...core.arguments.options import check_integer
from ...core.errors import LimitError

_EFFORT = 25  # sets that a search may visit, and items that it may store, for each result allowed
_LEAST_EFFORT = 25_000_000  # so that a low limit on the results does not cut a short search off


class SearchLimit:
    """Counts what a search visits and finds, and ends it past the ``limit=`` option."""

    def __init__(self, limit: int | None, what: str, advice: str) -> None:
        self.limit = math.inf if limit is None else check_integer("limit", limit)
        self.effort = max(self.limit * _EFFORT, _LEAST_EFFORT)
        self._what, self._advice = what, advice
        self._visited = self._found = 0

    def visit(self, count: int) -> None:
        """Note that the search has looked at more sets."""
        self._visited += count
        if self._visited > self.effort:
            raise self.error(f"The search for {self._what} is unfinished after {self.effort:,} candidates")

    def find(self, count: int) -> None:
        """Note more results."""
        self._found += count
        self.expect(self._found)

    def expect(self, total: int) -> None:
        """Note that there will be at least this many results in all."""
        if total > self.limit:
            raise self.error(f"There are more than {self.limit:,} {self._what}")

    def error(self, cause: str) -> LimitError:
        """The error for a cause, with the advice."""
        return LimitError(f"{cause}. {self._advice}, or pass a higher limit= (None for no limit).")
