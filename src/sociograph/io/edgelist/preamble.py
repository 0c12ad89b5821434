"""What the first lines of a file declare about the table below them."""

import itertools
import re
from dataclasses import dataclass

from ...core.errors import FileFormatError
from .lines import lines_of, offset_of

_KONECT = re.compile(r"\s*%[ \t]*(sym|asym|bip)(?:[ \t]+([\w-]+))?[ \t]*$", re.MULTILINE)
_EXCEL = re.compile(r'"?sep=(.)"?[,;\t]*$', re.MULTILINE | re.IGNORECASE)
_TNTP_END = "<END OF METADATA>"
_TOP = 10_000  # characters
_OTHER_FORMATS = {
    r"%+MatrixMarket": 'a Matrix Market file. Use read_graph(path, format="mtx")',
    r"(?i:(?:%.*+\s++)*+\*(vertices|network)\s)": 'a Pajek file. Use read_graph(path, format="pajek")',
    r"<\?xml|<graphml|<gexf": 'XML. Use read_graph() with format="graphml" or format="gexf"',
    r'Creator "|graph\s*\[': 'a GML file. Use read_graph(path, format="gml")',
    r"(?i:<!doctype html|<html)": "a web page. Download the raw file instead",
    r'\{\s*"[^"\n]*"\s*:|\[\s*[\[{]': "JSON. Load it with the json module, and use from_edges()",
    r"(strict )?(di)?graph( \S+)?\s*\{": "a Graphviz file. Load it with NetworkX, and use from_networkx()",
    r"version https://git-lfs": "a Git LFS pointer. Fetch the file with git lfs pull",
}


@dataclass(frozen=True)
class Preamble:
    """The text with its declarations blanked out, so that every line keeps its number, and what they say."""

    text: str
    delimiter: str | None = None
    directed: bool = False
    bipartite: bool = False
    konect_weights: str | None = None  # such as "unweighted" or "posweighted"; None in other files


def read_preamble(text: str, file: str, skip_lines: int = 0) -> Preamble:
    """Take in the first lines of Excel, KONECT and TNTP files, and refuse files that hold no table."""
    if skip_lines:
        start = offset_of(text, skip_lines + 1)
        text = _blanked(text, start)
    text = text.replace("\n\ufeff", "\n")  # from files joined end to end
    top = text[:_TOP]
    for pattern, kind in _OTHER_FORMATS.items():
        if re.match(pattern, top.lstrip()):
            raise FileFormatError(f"Cannot read {file} as a list of edges: it is {kind}.")
    if hint := _EXCEL.match(top):
        return Preamble(_blanked(text, hint.end()), delimiter=hint[1])
    if konect := _KONECT.match(top):
        return Preamble(text, None, konect[1] == "asym", konect[1] == "bip", konect[2] or "")
    if top.lstrip().startswith("<") and _TNTP_END in top:
        return Preamble(_tntp_table(_blanked(text, top.index(_TNTP_END) + len(_TNTP_END))), directed=True)
    return Preamble(text)


def comment_above(text: str, line: int) -> str:
    """The last line with anything on it above a line, without its comment mark."""
    above = [own for own in itertools.islice(lines_of(text), line - 1) if own.strip()]
    return above[-1].strip().lstrip("#%").strip() if above and above[-1].lstrip()[0] in "#%" else ""


def _blanked(text: str, end: int) -> str:
    return "\n" * text.count("\n", 0, end) + text[end:]


def _tntp_table(text: str) -> str:
    """Rows end in a semicolon. A tilde starts a comment, of which the last above the rows is the header."""
    lines = [line.strip().removesuffix(";").rstrip() for line in lines_of(text)]
    first = next((i for i, line in enumerate(lines) if line and line[0] != "~"), len(lines))
    header = max((i for i in range(first) if lines[i]), default=None)
    return "\n".join(
        line[1:].lstrip() if i == header else "" if line.startswith("~") else line
        for i, line in enumerate(lines)
    )
