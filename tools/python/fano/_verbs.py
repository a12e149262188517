"""Any verb of the library, from its table alone. A verb needs a function of its own only to offer more."""
import functools
from typing import Any

from . import _jobs
from ._design import Design, as_input, wrapped
from ._jobs import FIELDS, SUMMARIES
from ._native import BadArgument, Handle, Source
from ._records import Labelling, Result, result_of


class Outcome(Result):
    """Its attributes are the keys of the verb's JSON, with the JSON's own values."""

    #: The designs that the verb made. For analyze, their blocks are the group's generators and its sets of twins.
    made: list[Design]


def take_arguments(verb: str, arguments: tuple[Any, ...],
                   options: dict[str, Any]) -> tuple[list[Handle | bytes], Labelling]:
    """Returns the arguments that are inputs, and their labels if there is one. The others go into `options`."""
    fields = [field for field in FIELDS[verb].values() if field.is_argument]
    misfit = BadArgument(f"{verb} takes {', '.join(f'`{field.keyword}`' for field in fields) or 'only keywords'}")
    inputs, labelling = [], Labelling()
    for field in fields:
        taken, arguments = (arguments, ()) if field.repeats else (arguments[:1], arguments[1:])
        if taken and field.keyword in options:
            raise misfit
        if field.role == "input":
            for value in taken:
                given, point, block = as_input(value, options)
                inputs.append(given)
                labelling = Labelling(point, block) if len(inputs) == 1 else Labelling()
        elif any(isinstance(value, str) and value == "-" for value in taken):
            raise ValueError(f"`{field.keyword}`: standard input is for the command")
        elif taken:
            options[field.keyword] = taken
        if not taken and options.get(field.keyword) is None and not field.is_optional:
            raise misfit
    if arguments:
        raise misfit
    return inputs, labelling


def run(verb: str, *arguments: Any, **options: Any) -> Outcome:
    """Runs any verb of the command but `batch`, with its arguments in their order. Where it reads a design from a
    file, it takes a Design too.

    >>> fano.run("exists", "projective", 6).exists, fano.run("hanoi bound", discs=3).lower
    (False, '7')
    """
    if verb not in FIELDS or verb.startswith("batch"):
        raise ValueError(f"there is no verb {verb!r}")
    inputs, labelling = take_arguments(verb, arguments, options)
    options = {key: Source(value._handle) if isinstance(value, Design) else value for key, value in options.items()}
    answer = _jobs.run(verb, inputs, options)
    if "\n" in answer.json:
        raise ValueError(f"with these options, {verb} has a list of results and not one")
    result = result_of(Outcome, answer)
    vars(result)["made"] = [wrapped(handle, labelling.point) for handle in answer.handles]
    return result


def add_verbs(package: dict[str, Any]) -> None:
    """Gives the package a function for each verb that has none, and lists each verb's keywords in its help."""
    for verb, fields in FIELDS.items():
        first, _, second = verb.partition(" ")
        if not second and verb not in package:
            package[verb] = functools.partial(run, verb)
            package[verb].__doc__ = SUMMARIES[verb] + "."
        function = getattr(package.get(first), second, None) if second else package[verb]
        if function and function.__doc__:
            rows = (f"    {field.keyword}: {field.help}\n" for field in fields.values() if not field.is_argument)
            function.__doc__ += "\n    The options of the command:\n\n" + "".join(rows)
