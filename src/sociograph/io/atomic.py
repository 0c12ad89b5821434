"""Writing a file so that a failure leaves what was there."""

import codecs
import contextlib
import errno
import gzip
import io
import itertools
import os
import stat
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import IO, Any, cast

from ..core.errors import InputError, InputTypeError
from .source import Source, source_name

_LINES_AT_A_TIME = 10_000  # few calls to write, and little text in memory


Writer = Callable[[IO[bytes]], None]


def write_lines(target: Source, lines: Iterable[str]) -> None:
    """As ``write_file``, for lines of text, which become UTF-8."""
    write_file(target, partial(_write_lines, lines), is_text=True)


def write_file(target: Source, write: Writer, *, is_text: bool = False) -> None:
    """Write to a path, gzipped if it ends in .gz, or to an open file, which stays open."""
    packed = source_name(target).lower().endswith((".gz", ".graphmlz"))
    if isinstance(target, str | os.PathLike):
        path = Path(target)
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            path.write_bytes(_in_memory(write, packed))
        else:
            _replace(Path(os.path.realpath(path)), write, packed)
    elif hasattr(target, "write"):
        # An open file cannot be rolled back, so nothing goes in until all of it is made.
        _write_open(target, _in_memory(write, False), is_text)
    else:
        raise InputTypeError(f"Expected a path or an open file to write to, not {type(target).__name__}.")


def _in_memory(write: Writer, packed: bool) -> bytes:
    _write(file := io.BytesIO(), write, packed)
    return file.getvalue()


def _write_open(file: Any, data: bytes, is_text: bool) -> None:
    try:
        count = file.write(data)
    except TypeError:
        if not is_text:
            raise InputError(
                'This format is binary, but the file is open as text. Open it with "wb".'
            ) from None
        file.write(_fitted(data.decode(), getattr(file, "encoding", None) or "utf-8"))
        return
    # An unbuffered file may take only a part, and says how much.
    rest = memoryview(data)
    while isinstance(file, io.RawIOBase) or type(count) is int:
        if not count:
            raise OSError(errno.EIO, f"The file did not take the last {len(rest):,} bytes of the graph")
        if not (rest := rest[count:]):
            break
        count = file.write(rest)


def _fitted(text: str, encoding: str) -> str:
    """Text that is still UTF-8 when saved in an encoding: every format here reads ``&#233;`` as é."""
    if codecs.lookup(encoding).name in ("utf-8", "utf-8-sig"):
        return text
    data = text.encode("ascii", "xmlcharrefreplace")
    if data.decode().encode(encoding, "replace") != data:
        raise InputError(
            f'Graph files are UTF-8, but this one is open as {encoding}. Pass its path, or open it with "wb".'
        )
    return data.decode()


def _replace(path: Path, write: Writer, packed: bool) -> None:
    """Write beside the path, and move the finished file into its place."""
    mode = None
    if path.exists():
        path.open("r+b").close()  # a file that may not be written may not be replaced either
        mode = stat.S_IMODE(path.stat().st_mode)
    # The name is cut so that the draft's stays within what file systems allow.
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(mode)
            _write(file, write, packed)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _write(file: IO[bytes], write: Writer, packed: bool) -> None:
    # Without a name or a time in the gzip header, the same graph gives the same bytes.
    with gzip.GzipFile("", "wb", 6, file, mtime=0) if packed else contextlib.nullcontext(file) as stream:
        write(cast(IO[bytes], stream))


def _write_lines(lines: Iterable[str], file: IO[bytes]) -> None:
    remaining = iter(lines)
    while batch := list(itertools.islice(remaining, _LINES_AT_A_TIME)):
        file.write("\n".join([*batch, ""]).encode())
