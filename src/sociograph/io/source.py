"""The contents of a path or an open file, unzipped, for every reader."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, TypeAlias

from ..core.errors import FileFormatError, InputError, InputTypeError, LimitError

Source: TypeAlias = "str | os.PathLike[str] | IO[str] | IO[bytes] | io.TextIOBase"

MAX_BYTES = 4 * 2**30  # after unzipping: about 250 million edges
_BLOCK = 2**24  # few reads, and the limit is overshot by little
_GZIP = b"\x1f\x8b"
_OTHER_ARCHIVES = {
    b"PK\x03\x04": "a zip archive or a workbook. Unpack it, or save the sheet as CSV; or use read_graph "
    'with format="excel" or "npz"',
    b"\xd0\xcf\x11\xe0": "an old Excel workbook. Save it as .xlsx, or the sheet as CSV",
    b"\xfd7zXZ\x00": "compressed with xz. Unpack it, or pass lzma.open(path), to read_graph with format=",
    b"V6404": "a half of UCINET's binary format. In UCINET, use Data > Export > DL",
    b"BZh91AY&SY": "compressed with bzip2. Unpack it, or pass bz2.open(path), to read_graph with format=",
}


class Text(io.TextIOBase):
    """Text in memory as a named file. It hands the text over whole, where ``io.StringIO`` would copy it."""

    def __init__(self, name: str, text: str) -> None:
        self.name, self.text = name, text

    def read(self, size: int | None = -1) -> str:
        """All of the text, once."""
        text, self.text = self.text, ""
        return text


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name before the message of an error."""
    try:
        yield
    except InputError as error:
        if (message := str(error)).startswith("Cannot read"):
            raise
        raise type(error)(f"Cannot read {name}: {message[0].lower()}{message[1:]}") from None


def source_name(source: Source) -> str:
    """The path, or the name of an open file, or "the file": for messages and to tell the extension."""
    name: Any = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fsdecode(name) if name and isinstance(name, str | bytes | os.PathLike) else "the file"


def read_unzipped(source: Source) -> bytes | str:
    """All that is left in a file, which stays open: text if it was opened as text, else unzipped bytes."""
    name = source_name(source)
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            contents = _read_all(file, name)
    elif hasattr(source, "read"):
        contents = _read_all(source, name)
    else:
        raise InputTypeError(
            f"Expected a path or an open file, not {type(source).__name__}. "
            "Wrap contents in io.BytesIO or io.StringIO; for rows or a table, use from_edges()."
        )
    is_gzip = isinstance(contents, bytes) and contents.startswith(_GZIP)
    return _read_all(gzip.GzipFile(fileobj=io.BytesIO(contents)), name) if is_gzip else contents


def read_contents(source: Source) -> bytes | str:
    """As ``read_unzipped``, for a format that is text: an archive is an error."""
    contents, name = read_unzipped(source), source_name(source)
    if isinstance(contents, str):
        return contents.removeprefix("\ufeff")
    for signature, kind in _OTHER_ARCHIVES.items():
        if contents.startswith(signature):
            raise FileFormatError(f"Cannot read {name}: it is {kind}.")
    if contents[257:263] in (b"ustar\x00", b"ustar ") and b"\x00" in contents[:257]:
        raise FileFormatError(f"Cannot read {name}: it is a tar archive. Unpack it first.")
    return contents


def read_bytes(source: Source) -> bytes:
    """The unzipped bytes of a path or an open file. A file opened as text gives UTF-8."""
    contents = read_contents(source)
    return contents.encode() if isinstance(contents, str) else contents


def read_text(source: Source, encoding: str = "utf-8-sig") -> str:
    """The text of a path or an open file, without a byte-order mark, every line ending in ``\\n``."""
    text, name = read_contents(source), source_name(source)
    if isinstance(text, bytes):
        if b"\0\0\0" in text and "32" not in str(encoding):  # which UTF-16, the usual advice, never has
            raise FileFormatError(
                f"Cannot read {name}: it is binary. From its program, export GraphML or CSV."
            )
        try:
            text = text.decode(encoding).removeprefix("\ufeff")
        except UnicodeError as error:
            raise _undecodable(name, error) from error
        except (LookupError, TypeError) as error:
            raise InputError(f"encoding={encoding!r} is not the name of a text encoding.") from error
    if "\x00" in text:
        raise FileFormatError(
            f"Cannot read {name}: it holds zero bytes, so it is not text in this encoding. "
            'If it is UTF-16, pass encoding="utf-16".'
        )
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _read_all(file: Any, name: str) -> Any:
    """Read in blocks, so that the limit stops a huge file before it fills the memory."""
    blocks, size = [], 0
    try:
        while block := file.read(_BLOCK):
            blocks.append(block)
            size += len(block)
            if size > MAX_BYTES:
                raise LimitError(
                    f"Cannot read {name}: it holds more than the limit of {MAX_BYTES:,} bytes. "
                    "Load it as arrays and use from_edges(), or use from_dask()."
                )
    except EOFError as error:
        raise FileFormatError(f"Cannot read {name}: it is cut off. Download or copy it again.") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise FileFormatError(
            f"Cannot read {name}: the gzip data is damaged ({error}). Download or copy it again."
        ) from error
    except UnicodeError as error:
        raise _undecodable(name, error) from error
    return block.join(blocks)  # the last block is empty, and of the file's kind


def _undecodable(name: str, error: UnicodeError) -> FileFormatError:
    return FileFormatError(
        f"Cannot read {name} as text: {error}. Save it as UTF-8, or name its encoding: "
        'encoding="cp1252" for many files from Windows, encoding="utf-16" for Excel\'s "Unicode text".'
    )
