"""One line of the doctor's report."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    """Only a fault makes the doctor exit with an error."""

    OK = "ok"
    NOTE = "note"  # the bot works, but could do more
    FAULT = "FAULT"


@dataclass(frozen=True, slots=True)
class Finding:
    """What was checked, how it is, and how to mend it."""

    verdict: Verdict
    subject: str
    text: str

    def __str__(self) -> str:
        return f"{self.verdict:<5}  {self.subject}: {self.text}"


def ok(subject: str, text: str) -> Finding:
    return Finding(Verdict.OK, subject, text)


def note(subject: str, text: str) -> Finding:
    return Finding(Verdict.NOTE, subject, text)


def fault(subject: str, text: str | Exception) -> Finding:
    return Finding(Verdict.FAULT, subject, str(text))
