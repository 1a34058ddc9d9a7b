"""Rows written out as JSON or CSV, in files that each fit in a message and each open by themselves."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.core.personal import Row

FILES_A_MESSAGE = 10
MAX_MESSAGE_BYTES = 24 * 1024 * 1024  # a request holds 25 MiB, whatever a boosted server allows for a file
MAX_PART_BYTES = 8 * 1024 * 1024  # a part is held in memory
ZIP_BYTES = 512  # room for an archive's own headers

# A spreadsheet would read these as a formula, or as a number or date; and where the separator is a semicolon, it
# begins a new cell after one whatever the quotes say.
_NOT_PLAIN_TEXT = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@＝＋－＠\d.(])")


@dataclass(frozen=True, slots=True)
class File:
    """A file to download."""

    name: str
    content: bytes


class Document:
    """One file, or numbered and zipped parts when it outgrows `limit` bytes. A JSON array, or with columns a CSV."""

    def __init__(self, stem: str, limit: int, columns: Sequence[str] = ()) -> None:
        self._stem = stem
        self._columns = columns
        self._extension = "csv" if columns else "json"
        # The byte-order mark tells Excel that the file is UTF-8.
        self._frame = (b"\xef\xbb\xbf" + _csv_line(columns), b"", b"") if columns else (b"[\n", b",\n", b"\n]\n")
        self._room = min(limit, MAX_PART_BYTES) - ZIP_BYTES - sum(map(len, self._frame))
        self._lines: list[bytes] = []
        self._size = 0
        self._parts = 0

    def add(self, rows: Iterable[Row]) -> list[File]:
        """Take more rows, and return any parts that they have filled."""
        full = []
        for row in rows:
            line = _csv_line(map(row.get, self._columns)) if self._columns else _json_line(row)
            size = len(line) + len(self._frame[1])
            if self._lines and self._size + size > self._room:
                full.append(self._part())
            self._lines.append(line)
            self._size += size
        return full

    def close(self) -> File:
        return self._part() if self._parts else File(f"{self._stem}.{self._extension}", self._take())

    def _take(self) -> bytes:
        opening, between, closing = self._frame
        content = opening + between.join(self._lines) + closing
        self._lines, self._size = [], 0
        return content

    def _part(self) -> File:
        self._parts += 1
        name, packed = f"{self._stem}-{self._parts:03}.{self._extension}", BytesIO()
        with ZipFile(packed, "w") as archive:
            archive.writestr(name, self._take(), ZIP_DEFLATED, compresslevel=3)
        return File(f"{name}.zip", packed.getvalue())


async def in_messages(files: AsyncIterator[File], limit: int) -> AsyncIterator[list[File]]:
    """Group files so that no message carries more than `limit` bytes."""
    message: list[File] = []
    async for file in files:
        size = sum(len(each.content) for each in (*message, file))
        if message and (size > min(limit, MAX_MESSAGE_BYTES) or len(message) == FILES_A_MESSAGE):
            yield message
            message = []
        message.append(file)
    if message:
        yield message


def _json_line(row: Row) -> bytes:
    return json.dumps(row, ensure_ascii=False, default=datetime.isoformat).encode()


def _csv_line(values: Iterable[object]) -> bytes:
    line = StringIO()
    csv.writer(line).writerow(map(_cell, values))
    return line.getvalue().encode()


def _cell(value: object) -> object:
    """An apostrophe keeps text as text, and keeps an id's last digits from being rounded away."""
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    if isinstance(value, list | tuple | dict):
        value = json.dumps(value, ensure_ascii=False, default=datetime.isoformat)
    return _NOT_PLAIN_TEXT.sub(r"\1'", value) if isinstance(value, str) else value
