"""Measuring a time with hourglasses. Times are ints, Fractions, floats as they print, or strings such as "7/2"."""
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from ._checking import SetAside
from ._jobs import PATHS, listed, path_of, run, text_source
from ._records import Big, Result, result_of

__all__ = ["Gaps", "Measurement", "Simulation", "gaps", "measurable", "solve", "verify"]

Time = int | float | Fraction | str


class Measurement(Result):
    measurable: bool | None
    undecided: str | None
    reason: str
    gcd: Fraction
    coefficients: list[Big] | None
    waits: Big | None
    total_time: Fraction | None
    minimal: bool | None
    least_waits: Big | None
    plan: list[str] | None


class Gaps(Result):
    gcd: Fraction
    unmeasurable: list[Fraction]


class Simulation(Result):
    file: str
    valid: bool
    step: int | None
    line: int | None
    reason: str | None
    measured: Fraction | None
    waits: Big | None
    total_time: Fraction | None
    summary: str
    notes: list[str]
    warnings: list[str]
    set_aside: list[SetAside]


def measurable(glasses: Iterable[Time], target: Time, *, prepare: bool = False, **options: Any) -> Measurement:
    """Whether the time can be measured, and why. With `prepare`, glasses may run before the measurement starts.

    >>> fano.hourglass.measurable([6, 10], 3, prepare=True).measurable
    False
    """
    return result_of(Measurement, run("hourglass measurable", [], {
        **options, "glasses": listed(glasses, "glasses"), "target": target, "prepare": prepare}))


def solve(glasses: Iterable[Time], target: Time, *, prepare: bool = False, minimize: str = "waits",
          **options: Any) -> Measurement:
    """Finds the plan with fewest "waits", or least "time". `output` writes it, as a timeline if that is a .svg file.

    >>> fano.hourglass.solve([2, 3.5], "9/2").total_time
    Fraction(9, 2)
    """
    return result_of(Measurement, run("hourglass solve", [], {
        **options, "glasses": listed(glasses, "glasses"), "target": target, "prepare": prepare, "minimize": minimize}))


def gaps(glasses: Iterable[Time], **options: Any) -> Gaps:
    """The multiples of the gcd that two glasses cannot measure.

    >>> fano.hourglass.gaps([2, 3]).unmeasurable
    [Fraction(1, 1)]
    """
    return result_of(Gaps, run("hourglass measurable", [], {
        **options, "glasses": listed(glasses, "glasses"), "list": True}))


def verify(plan: Any, target: Time | None = None, **options: Any) -> Simulation:
    """Simulates a plan, which is a file or a list of its lines.

    >>> fano.hourglass.verify(fano.hourglass.solve([4, 7], 9).plan).measured
    Fraction(9, 1)
    """
    is_file = isinstance(plan, PATHS)
    plan = path_of(plan) if is_file else text_source("plan", "".join(f"{line}\n" for line in listed(plan, "plan")))
    return result_of(Simulation, run("hourglass verify", [plan], {**options, "target": target}))
