"""Writing a file so that a failure leaves what was there."""

import contextlib
import gzip
import itertools
import os
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any, cast

from ..core.errors import InputTypeError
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
        text, opened = "".join(f"{line}\n" for line in lines), cast(Any, target)
        try:
            opened.write(text.encode())
        except TypeError:
            opened.write(text)
    else:
        raise InputTypeError(f"Expected a path or an open file to write to, not {type(target).__name__}.")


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
