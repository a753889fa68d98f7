"""Calling a student's function in its worker, from the process that has the teacher's exercise.

The arguments go there as a pickle. What the call did comes back as plain data, in which an object
of any other kind is a `Handle`. `serve_calls` is the worker's half.
"""

import builtins
import inspect
import io
import pickle
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from traceback import FrameSummary
from typing import Any, get_args

from adjoin.classroom.sandbox.serving import Channel
from adjoin.classroom.sandbox.workers import Ending, Worker, WorkerError
from adjoin.course.checker.borrowing import Borrowing
from adjoin.course.checker.calls import Arguments, Call, Remote, call, without_typing
from adjoin.course.checker.errors import CAUSE, cause_of
from adjoin.course.checker.messages import short
from adjoin.course.checker.plain_data import Decoder, Encoder
from adjoin.course.checker.values import Placeholder, is_plain, sanitised
from adjoin.running.guard import Reason, Stopped
from adjoin.running.source import OWN_LINE, is_own_module, own_line

#: What a judge may do with a student's object. Comparing it is not among them.
OPERATIONS: dict[str, Callable[..., object]] = {
    "call": lambda function, arguments, options: function(*arguments, **options),
    "attribute": getattr,
    "item": lambda holder, key: holder[key],
    "items": iter,
    "length": len,
    "truth": bool,
    "text": str,
}
LONGEST_TEXT = 1000
_SPECIAL = (ExceptionGroup, SyntaxError, UnicodeError)  # Their messages are not their arguments.

#: Given one of the teacher's functions or classes: a module's name, source to run in it, and an
#: expression that then gives the thing.
Recipe = Callable[[Any], tuple[str, str, str]]


class Handle(Placeholder, Remote):
    """Stands for an object in the worker. It equals nothing but itself."""

    def __init__(self, link: "Link", number: int, kind: str, text: str) -> None:
        super().__init__(kind)
        self._link, self._number, self._text = link, number, text

    def call_remotely(
        self, arguments: Arguments, steps: float, seconds: float | None, seed: int
    ) -> Call:
        return self._link.call(self, arguments, steps, seconds, seed)

    def __call__(self, *arguments: object, **options: object) -> Any:
        return self._link.operate("call", self, arguments, options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._link.operate("attribute", self, name)

    def __getitem__(self, key: object) -> Any:
        return self._link.operate("item", self, key)

    def __iter__(self) -> Iterator[Any]:
        return iter(list(self._link.operate("items", self)))

    def __len__(self) -> int:
        return int(self._link.operate("length", self))

    def __bool__(self) -> bool:
        return bool(self._link.operate("truth", self))

    def __str__(self) -> str:
        return str(self._link.operate("text", self))

    def __repr__(self) -> str:
        return self._text


class Link:
    """The marker's end, for one check. `borrowed` names what the answer has borrowed, if any."""

    def __init__(self, worker: Worker, recipe: Recipe, classes: dict[str, type]) -> None:
        self._worker, self._recipe, self._classes = worker, recipe, classes
        self.borrowed = ""

    def answer(self, parameters: Any) -> Handle:
        """The student's function, which has these parameters as `parameters_of` gives them."""
        answer = Handle(self, 0, "function", "<function>")
        if parameters is not None:
            made = [
                inspect.Parameter(name, getattr(inspect.Parameter, kind))
                for name, kind, _ in parameters
            ]
            optional = {name for name, _, has_default in parameters if has_default}
            made = [each.replace(default=...) if each.name in optional else each for each in made]
            vars(answer)["__signature__"] = inspect.Signature(made)
        return answer

    def call(
        self, function: Handle, given: Arguments, steps: float, seconds: Any, seed: int
    ) -> Call:
        arguments = without_typing(given)[0]
        value, error, after, *facts = self._ask("test", function, given, steps, seconds, seed)
        match facts:
            case [
                str(printed),
                tuple(typed),
                int(used),
                float(took),
                bool(changed),
                bool(is_random),
            ]:
                outcome = (value, error, printed, tuple(map(str, typed)), used, took, ())
                return Call(*outcome, arguments, after, changed, function, seed, is_random)
        raise WorkerError(Ending.CRASHED)

    def operate(self, operation: str, *operands: object) -> Any:
        value, error, *_ = self._ask(operation, *operands)
        if error:
            raise RuntimeError(str(error)) if not isinstance(error, Exception) else error
        return value

    def _ask(self, operation: str, *operands: object) -> list[Any]:
        message = self._worker.ask(operation, pickled(operands, self._recipe))
        try:
            _, data, borrowed = message
            value, error, after, *facts = _Reader(self, self._classes)(data)
            self.borrowed = self.borrowed or str(borrowed)[:LONGEST_TEXT]
            return [value, error and _error_from(*error), tuple(after), *facts]
        except Exception:
            raise WorkerError(Ending.TOO_LARGE) from None


class _Reader(Decoder):
    def __init__(self, link: Link, classes: dict[str, type]) -> None:
        super().__init__(classes)
        self._link = link

    def other(self, data: list[Any]) -> Any:
        match data:
            case ["handle", int(number), str(kind), str(text)]:
                return Handle(self._link, number, kind, text)
        return super().other(data)


def _error_from(
    name: str, arguments: Arguments, stopped: Any, place: Any, cause: str
) -> BaseException:
    """An error like the worker's. One of a class that Python lacks gets a class of that name."""
    kind = Stopped if stopped in get_args(Reason) else _error_class(name)
    error = Stopped(stopped) if kind is Stopped else kind.__new__(kind)
    error.args = arguments
    vars(error)[CAUSE] = str(cause)[:LONGEST_TEXT]
    if place:
        number, function, line = place
        vars(error)[OWN_LINE] = FrameSummary("", int(number), str(function), line=str(line))
    return error


@cache
def _error_class(name: str) -> type[BaseException]:
    kind = vars(builtins).get(name)
    if isinstance(kind, type) and issubclass(kind, Exception) and not issubclass(kind, _SPECIAL):
        return kind
    return type(name, (Exception,), {"__module__": "builtins"})


def pickled(value: object, recipe: Recipe) -> bytes:
    """For a worker, which has none of the teacher's modules: their functions go as source."""

    class Pickler(pickle.Pickler):
        def reducer_override(self, thing: Any) -> Any:
            if isinstance(thing, Handle):
                return _kept, (vars(thing)["_number"],)
            is_code = inspect.isclass(thing) or inspect.isfunction(thing)
            if is_code and is_own_module(sys.modules.get(thing.__module__)):
                return _made, recipe(thing)
            return NotImplemented

    content = io.BytesIO()
    Pickler(content).dump(value)
    return content.getvalue()


# The rest runs in the worker.

_KEPT: list[Any] = []  # The objects that handles stand for. The first is the answer.


def _kept(number: int) -> Any:
    return _KEPT[number]


@cache
def _made(module: str, source: str, expression: str) -> Any:
    names = vars(sys.modules[module])
    exec(source, names)
    return eval(expression, names)


class _Writer(Encoder):
    def __init__(self, modules: Collection[str]) -> None:
        super().__init__()
        self._modules = modules

    def is_shared(self, kind: type) -> bool:
        return kind.__module__ in self._modules

    def other(self, value: Any) -> list[Any]:
        _KEPT.append(value)
        return ["handle", len(_KEPT) - 1, type(value).__name__, short(value, LONGEST_TEXT)]


def parameters_of(answer: Any) -> list[tuple[str, str, bool]] | None:
    """The name and kind of each, and whether it has a default value."""
    try:
        parameters = inspect.signature(answer).parameters.values()
    except (TypeError, ValueError):
        return None
    return [(each.name, each.kind.name, each.default is not each.empty) for each in parameters]


def serve_calls(
    answer: Any, request: Any, channel: Channel, borrowing: Borrowing, modules: Sequence[str]
) -> str:
    """Carry out requests until the marker gives the answer's status in place of one."""
    _KEPT[:] = [answer]
    while not isinstance(request, str):
        operation, operands = request[0], pickle.loads(request[1])
        if operation == "test":
            function, arguments, steps, seconds, seed = operands
            got = call(function, arguments, steps, seconds=seconds, seed=seed)
        else:
            got = call(lambda: OPERATIONS[operation](*operands))  # noqa: B023
        facts = [got.printed, got.typed, got.steps, got.seconds, got.changed, got.is_random]
        try:
            data = _Writer(modules)([got.value, _parts_of(got), got.after, *facts])
        except RecursionError:
            data = _Writer(modules)([Placeholder("deep nest"), _parts_of(got), (), *facts])
        request = channel.ask("result", data, borrowing.found)
    return request


def _parts_of(got: Call) -> object:
    if (error := got.error) is None:
        return None
    place = own_line(error)
    arguments = sanitised(error.args)
    if (
        not is_plain(arguments)
        or type(error).__module__ != "builtins"
        or isinstance(error, _SPECIAL)
    ):
        arguments = (call(str, (error,), prepare=tuple).value or "",)
    line = place and (place.lineno or 0, place.name, place.line or "")
    return (
        type(error).__name__,
        arguments,
        got.stopped,
        line,
        "" if got.stopped else cause_of(error),
    )
