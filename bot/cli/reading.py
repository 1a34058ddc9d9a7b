"""Records from a file or a pipe, each as soon as it has been read."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TextIO, cast

from bot.engine import InvalidRecord, Record

MAX_RECORD_CHARACTERS = 1024 * 1024


def read_records(file: str, check: Callable[[Record], None]) -> Iterator[Record]:
    """Read one record, however it is laid out, or one a line. `check` may refuse a record too."""
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as binary:
            stream = binary if hasattr(binary, "peek") else io.BufferedReader(cast(io.RawIOBase, binary))
            encoding = json.detect_encoding(cast(io.BufferedReader, stream).peek(4))
            # Only names can be spoilt by a wrong guess at the encoding, or cuts, and those fail the shuffle's proof.
            yield from _records(io.TextIOWrapper(stream, encoding, errors="replace"), check)
    except OSError as error:
        raise InvalidRecord(f"{file}: {error.strerror}") from None


def _records(text: TextIO, check: Callable[[Record], None]) -> Iterator[Record]:
    count = 0
    for count, (line, fields) in enumerate(_objects(text), 1):
        try:
            record = Record.read(fields)
            check(record)
        except InvalidRecord as error:
            raise InvalidRecord(f"{error} (the record on line {line})" if count > 1 else str(error)) from None
        yield record
    if not count:
        raise InvalidRecord("the file holds no record")


def _objects(text: TextIO) -> Iterator[tuple[int, object]]:
    """Each JSON value, with the line on which it starts."""
    number = 0
    while line := text.readline(MAX_RECORD_CHARACTERS + 1):
        number += 1
        line = line.lstrip("\ufeff")  # files joined end to end keep their byte-order marks
        if not line.strip():
            continue
        try:
            yield number, _parse(line, number)
        except _Unfinished:
            yield number, _parse(line + text.read(MAX_RECORD_CHARACTERS + 1), number)


class _Unfinished(InvalidRecord):
    """The text ends inside a value, which may go on over further lines."""


def _parse(text: str, first_line: int) -> object:
    if len(text) > MAX_RECORD_CHARACTERS:
        raise InvalidRecord(f"line {first_line}: a record may have at most {MAX_RECORD_CHARACTERS:,} characters")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        kind = _Unfinished if error.pos >= len(text.rstrip()) else InvalidRecord
        raise kind(f"line {first_line + error.lineno - 1}, column {error.colno}: not JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InvalidRecord(f"line {first_line}: the JSON is nested too deeply, or has an enormous number") from None
