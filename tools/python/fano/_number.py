"""number."""
from fractions import Fraction

from ._jobs import FIELDS, number_text, run
from ._records import Big, Result, result_of


class Calculation(Result):
    result: Big | Fraction | None
    x: Big | None
    y: Big | None
    gcd: Big | None
    tiles: Big | None
    period: Big | None
    first: Big | None
    remainder: Big | None
    steps: list[str] | None
    summary: str | None


def number(operation: str, *numbers: int | Fraction | str, from_: int | None = None, to: int | None = None,
           steps: bool = False) -> Calculation:
    """One of "gcd", "lcm", "bezout", "inverse", "reduce", "tile", "coincide" and "same-remainder".

    >>> found = fano.number("bezout", 240, 46)
    >>> found.result, found.x, found.y
    (2, -9, 47)
    """
    texts = [each if isinstance(each, str) and each != "-" else number_text(each, "numbers") for each in numbers]
    if f"number {operation}" not in FIELDS:
        raise ValueError(f"there is no operation {operation!r}")
    return result_of(Calculation, run(f"number {operation}", [], {
        "numbers": texts, "from_": from_, "to": to, "steps": steps or None}))
