"""Writing .npz files: the arrays of a graph as it holds them, and a JSON header that says which is which."""

import gzip
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from typing import IO, Any

import numpy as np

from ....core.graph import Graph
from ....core.nodes import object_array
from ....core.types import Array
from .columns import pack

VERSION = 1
HEADER = "sociograph"  # the name of the array that holds the header, as UTF-8


def write_npz(graph: Graph, node_data: Mapping[Any, Array], file: IO[bytes]) -> None:
    """Write the archive, uncompressed so that it loads at the speed of the disk."""
    if isinstance(file, gzip.GzipFile):  # zipfile goes back to fill in sizes, which gzip cannot
        write_npz(graph, node_data, whole := io.BytesIO())
        file.write(whole.getbuffer())
        return
    with zipfile.ZipFile(file, "w") as archive:

        def store(array: Array, name: str = "") -> str:
            name = name or f"values_{len(archive.infolist())}"
            # The default ZipInfo has no time in it, so the same graph gives the same bytes.
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.lib.format.write_array(member, np.ascontiguousarray(array), allow_pickle=False)
            return name

        arrays, facts = graph._stored()
        types = facts.pop("types")
        header = {
            "version": VERSION,
            "facts": facts,
            "arrays": [store(array, name) for name, array in arrays.items()],
            "nodes": pack(graph.nodes.array, store, "The node name"),
            "types": pack(object_array(types), store, "The edge type"),
            "attribute_names": pack(object_array(node_data), store, "The attribute name"),
            "attributes": [
                pack(column, store, f"In the attribute {name!r}, the value")
                for name, column in node_data.items()
            ],
        }
        header["checksum"] = checksum(header, archive)
        store(np.frombuffer(json.dumps(header).encode(), np.uint8), HEADER)


def checksum(header: dict[str, Any], archive: zipfile.ZipFile) -> int:
    """One number for the header and all arrays, which shows that they were written together.

    It stands in for the tests that would take longer than loading, such as that of symmetry.
    """
    members = sorted((own.filename, own.CRC) for own in archive.infolist() if own.filename != f"{HEADER}.npy")
    return zlib.crc32(json.dumps([header, members]).encode())
