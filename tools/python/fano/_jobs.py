"""Running a verb of the library.

Each call gets a thread of its own. So the caller's thread can hear Ctrl-C, and never owns a pool of OpenMP
threads, which a fork would leave it waiting for.
"""
import atexit
import decimal
import errno
import numbers
import operator
import os
import threading
import typing
import warnings
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from . import _native
from ._native import BadArgument, Handle, Source

Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]
PATHS = (str, bytes, os.PathLike)
POLL_SECONDS = 0.05


class Field(NamedTuple):
    """A row of a verb's table in the library."""

    keyword: str
    #: "input" and "output" name files, and all else is a "value".
    role: str
    is_argument: bool
    is_optional: bool
    repeats: bool
    #: It says how a file is to be read.
    is_layout: bool
    help: str


class Word(bytes):
    """It stands where a path could, and is passed on as it is."""


#: As an output, it leaves what is written in the answer.
MEMORY = Word(b"-")
_TABLES = _native.tables()
SUMMARIES = {verb: summary for verb, (summary, _) in _TABLES.items()}
FIELDS = {verb: {row[0]: Field._make(row) for row in rows} for verb, (_, rows) in _TABLES.items()}


class InputWarning(UserWarning):
    """Something in the input was doubtful, or could not be kept."""


class Answer(NamedTuple):
    status: int
    json: str
    text: str
    written: str
    warnings: list[str]
    handles: list[Handle]


def path_of(path: Any, keyword: str = "path", must_exist: bool = True) -> bytes:
    if not isinstance(path, PATHS):
        raise BadArgument(f"`{keyword}`: expected a path, found {type(path).__name__}")
    name = os.fsencode(path)
    if not name or b"\0" in name:
        raise ValueError(f"`{keyword}`: {path!r} is no file's name")
    if must_exist:
        os.stat(path)
        if keyword not in ("images", "photos") and os.path.isdir(path):
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), os.fspath(path))
    # The library would take it for standard input or output.
    return b"./-" if name == b"-" else name


def number_text(number: Any, keyword: str) -> str:
    if isinstance(number, (float, decimal.Decimal)):
        return str(int(number) if isinstance(number, float) and number.is_integer() else number)
    if isinstance(number, numbers.Integral):
        return _native.rebased(f"{operator.index(number):x}", 16, 10)
    if isinstance(number, numbers.Real):
        exact = number if isinstance(number, Fraction) else Fraction(str(number))
        whole = number_text(exact.numerator, keyword)
        return whole if exact.denominator == 1 else f"{whole}/{number_text(exact.denominator, keyword)}"
    raise BadArgument(f"`{keyword}`: expected a number, found {type(number).__name__}")


def text_source(keyword: str, text: str) -> Source:
    """For a value that the library takes as text. Messages call it by its keyword."""
    return Source(f"`{keyword}`", text.encode())


def encoded(keyword: str, value: Any, field: Field | None) -> bool | list[bytes] | Source:
    if isinstance(value, (Source, Word)):
        return value if isinstance(value, Source) else [value]
    if keyword == "group" and isinstance(value, str) and value in ("cyclic", "rotational"):
        return [value.encode()]
    if field and field.role != "value":
        return [path_of(value, keyword, field.role == "input")]
    if hasattr(value, "dtype"):
        value = value.tolist()
    if isinstance(value, bool):
        return value
    if keyword == "time_limit" and isinstance(value, numbers.Real):
        value = str(float(min(typing.cast(float, value), 1e9)))
    is_one = isinstance(value, PATHS) or not hasattr(value, "__len__")
    texts = [os.fsencode(item if isinstance(item, PATHS) else number_text(item, keyword))
             for item in ([value] if is_one else value)]
    if any(b"\0" in text for text in texts):
        raise ValueError(f"`{keyword}`: has a null character")
    return texts


def job_of(verb: str, inputs: Sequence[Handle | bytes | Source], options: Mapping[str, Any]) -> _native.Job:
    fields = FIELDS.get(verb, {})
    given = {key: encoded(key, value, fields.get(key)) for key, value in options.items() if value is not None}
    return _native.Job(verb, [each if isinstance(each, Source) else Source(each) for each in inputs], given)


class Worker(threading.Thread):
    """Leaving its `with` block stops the job."""

    def __init__(self, job: _native.Job, on_class: Callable[[Handle], None] | None = None) -> None:
        super().__init__(name="fano", daemon=True)
        self.job, self.on_class = job, on_class
        self.is_stopped = False
        self.done = threading.Event()
        self.outcome: _native.Answer | BaseException

    def run(self) -> None:
        try:
            self.outcome = self.job.run(self.on_class)
        except BaseException as error:
            self.outcome = error
        self.done.set()

    def stop(self) -> None:
        self.is_stopped = True
        self.job.stop()
        # One that looks at no deadline is left to end by itself.
        if self.is_alive() and self is not threading.current_thread():
            self.done.wait(2)

    def answer(self) -> Answer:
        while not self.done.wait(POLL_SECONDS):
            pass
        if isinstance(self.outcome, BaseException):
            raise self.outcome
        return Answer._make(self.outcome.parts())

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


@atexit.register
def stop_all() -> None:
    for thread in threading.enumerate():
        if isinstance(thread, Worker):
            thread.stop()


def finished(job: _native.Job) -> Answer:
    with Worker(job) as worker:
        worker.start()
        return worker.answer()


def run(verb: str, inputs: Sequence[Handle | bytes | Source], options: Mapping[str, Any],
        is_small: bool = False) -> Answer:
    job = job_of(verb, inputs, options)
    if is_small and (quick := job.run_briefly(0.005)):
        return Answer._make(quick.parts())
    answer = finished(job)
    for warning in answer.warnings:
        warnings.warn(warning, InputWarning, stacklevel=3)
    return answer


def listed(values: Any, keyword: str) -> list[Any]:
    if isinstance(values, PATHS) or not (hasattr(values, "__iter__") or hasattr(values, "__getitem__")):
        raise BadArgument(f"`{keyword}`: expected a list, found {type(values).__name__}")
    return list(values)
