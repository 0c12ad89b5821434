"""Writing a file so that a failure leaves what was there."""

import codecs
import contextlib
import errno
import gzip
import io
import itertools
import os
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from ..core.errors import InputError, InputTypeError
from .source import Source, source_name

_LINES_AT_A_TIME = 10_000


def write_lines(target: Source, lines: Iterable[str]) -> None:
    """Write lines as UTF-8 to a path, gzipped if it ends in .gz, or to an open file, which stays open."""
    packed = source_name(target).lower().endswith((".gz", ".graphmlz"))
    if isinstance(target, str | os.PathLike):
        path = Path(target)
        if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
            with path.open("wb") as file:
                _write(file, list(lines), packed)
        else:
            _replace(Path(os.path.realpath(path)), lines, packed)
    elif hasattr(target, "write"):
        # An open file cannot be rolled back, so nothing goes in until every line is made.
        _write_open(target, "".join(f"{line}\n" for line in lines))
    else:
        raise InputTypeError(f"Expected a path or an open file to write to, not {type(target).__name__}.")


def _write_open(file: Any, text: str) -> None:
    data = text.encode()
    try:
        count = file.write(data)
    except TypeError:
        file.write(_fitted(text, getattr(file, "encoding", None) or "utf-8"))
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


def _replace(path: Path, lines: Iterable[str], packed: bool) -> None:
    """Write beside the path, and move the finished file into its place."""
    mode = None
    if path.exists():
        path.open("r+b").close()  # a file that may not be written may not be replaced either
        mode = stat.S_IMODE(path.stat().st_mode)
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(mode)
            _write(file, lines, packed)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _write(file: IO[bytes], lines: Iterable[str], packed: bool) -> None:
    # Without a name or a time in the gzip header, the same graph gives the same bytes.
    with gzip.GzipFile("", "wb", 6, file, mtime=0) if packed else contextlib.nullcontext(file) as stream:
        remaining = iter(lines)
        while batch := list(itertools.islice(remaining, _LINES_AT_A_TIME)):
            stream.write("\n".join([*batch, ""]).encode())
