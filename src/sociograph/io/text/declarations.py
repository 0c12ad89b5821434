"""What a file says of itself in its first lines."""

import re
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ...core.errors import FileFormatError
from ...core.nodes import number_names
from ...core.types import Array
from ..formats.ucinet.header import START
from .lines import BLANKS, blanked, offset_of

_SNAP = re.compile(r'(?:[\s,;]*+"?#.*+)*?[\s,;]*+"?#[ \t]*(un)?directed (?:\w+ )?(graph|network)\b', re.I)
_KONECT = re.compile(r"\s*%[ \t]*(sym|asym|bip)(?:[ \t]+([\w-]+))?[ \t]*$", re.MULTILINE)
_EXCEL = re.compile(r'"?sep=(.)"?[,;\t]*$', re.MULTILINE | re.IGNORECASE)
_TNTP_END = "<END OF METADATA>"
_TOP = 10_000  # characters; formats declare themselves at the top, and a huge file is not searched
_OTHER_FORMATS = {
    r"%+MatrixMarket": 'a Matrix Market file. Use read_graph(path, format="mtx")',
    r"(?i:(?:%.*+\s++)*+\*(vertices|network)\s)": 'a Pajek file. Use read_graph(path, format="pajek")',
    r"<\?xml|<graphml|<gexf": 'XML. Use read_graph() with format="graphml" or format="gexf"',
    r'Creator "|graph\s*\[': 'a GML file. Use read_graph(path, format="gml")',
    r"(?i:<!doctype html|<html)": "a web page. Download the raw file instead",
    r'\{\s*"[^"\n]*"\s*:|\[\s*[\[{]': 'JSON. Use read_graph(path, format="json"), or from_edges() for rows',
    r"(strict )?(di)?graph( \S+)?\s*\{": "a Graphviz file. Load it with NetworkX, and use from_networkx()",
    f"(?i:{START.pattern})": 'UCINET DL. Use read_graph(path, format="dl")',
    r"version https://git-lfs": "a Git LFS pointer. Fetch the file with git lfs pull",
}


@dataclass(frozen=True)
class Preamble:
    """The text with its declarations blanked out, so that every line keeps its number, and what they say."""

    text: str
    delimiter: str | None = None
    directed: bool | None = None
    bipartite: bool | None = None
    is_snap: bool = False  # SNAP also calls a graph directed if it lists each undirected edge both ways
    konect_weights: str | None = None  # such as "unweighted" or "posweighted"; None in other files


def read_preamble(text: str, file: str, skip_lines: int = 0) -> Preamble:
    """Take in the first lines of Excel, KONECT, SNAP and TNTP files, and refuse those with no table."""
    if skip_lines:
        text = blanked(text, offset_of(text, skip_lines + 1))
    text = text.replace("\n\ufeff", "\n")  # from files joined end to end
    top = text[:_TOP]
    for pattern, kind in _OTHER_FORMATS.items():
        if re.match(pattern, top.lstrip()):
            raise FileFormatError(f"Cannot read {file} as a list of edges: it is {kind}.")
    if hint := _EXCEL.match(top):
        return Preamble(blanked(text, hint.end()), delimiter=hint[1])
    if konect := _KONECT.match(top):
        delimiter = None if re.search(r"^\d+[,;]", top, re.MULTILINE) else BLANKS
        return Preamble(text, delimiter, konect[1] == "asym", konect[1] == "bip", False, konect[2] or "")
    if snap := _SNAP.match(top):
        return Preamble(text, None, not snap[1], is_snap=not snap[1])
    if top.lstrip().startswith("<") and _TNTP_END in top:
        return Preamble(_tntp_table(blanked(text, top.index(_TNTP_END) + len(_TNTP_END))), None, True, False)
    return Preamble(text)


def _tntp_table(text: str) -> str:
    """Rows end in a semicolon. A tilde starts a comment, of which the last above the rows is the header."""
    lines = [line.strip().removesuffix(";").rstrip() for line in text.split("\n")]
    first = next((i for i, line in enumerate(lines) if line and line[0] != "~"), len(lines))
    header = max((i for i in range(first) if lines[i]), default=0)
    lines[header] = lines[header].removeprefix("~").lstrip()
    return "\n".join("" if line.startswith("~") else line for line in lines)


def is_listed_both_ways(ends: list[Array], values: Array | None) -> bool:
    """Whether each edge has its reverse, with the same value."""
    codes, names = number_names(ends)
    data = values if values is not None and values.dtype.kind in "if" else np.ones(len(ends[0]), dtype=bool)
    matrix = sparse.csr_array((data, tuple(codes)), shape=(len(names), len(names)))
    return not (matrix != matrix.T).nnz
