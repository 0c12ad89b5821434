"""Short text and HTML forms of results."""

from collections.abc import Iterable, Sequence
from html import escape

ROWS_SHOWN = 10  # as many as pandas shows of a long table
_LONGEST_CELL = 80  # about a line of a terminal


def cell(value: object) -> str:
    """A value as short text."""
    text = f"{value:.6g}" if isinstance(value, float) else str(value)
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 3] + "..."


def counted(count: object, noun: str) -> str:
    """A count with its noun, such as "1 node" or "1,200 nodes"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def html_table(title: str, header: Sequence[object], rows: Iterable[Sequence[object]], total: int) -> str:
    """A table of the first rows out of ``total``. Every piece of text is escaped."""

    def row(tag: str, values: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell(value))}</{tag}>" for value in values) + "</tr>"

    body = [row("td", values) for values in rows]
    more = f"<small>and {total - len(body):,} more</small>" if total > len(body) else ""
    # The two classes stop Jupyter from typesetting a name such as $x$ as mathematics.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><b>{escape(title)}</b><table>'
        f"<thead>{row('th', header)}</thead><tbody>{''.join(body)}</tbody></table>{more}</div>"
    )
