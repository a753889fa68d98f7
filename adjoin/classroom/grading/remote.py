"""Remote calls to a student's function in its worker, from the process with the teacher's exercise.

The arguments are sent as a pickle. The outcome comes back as plain data, in which any other object
is replaced by a `Handle`. The worker's side is `serve_calls`.
"""

import builtins
import inspect
import io
import operator
import pickle
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from traceback import FrameSummary
from typing import Any, get_args

from adjoin.classroom.sandbox.worker_main import Channel
from adjoin.classroom.sandbox.workers import Worker, WorkerError
from adjoin.course.checker.borrowing import BorrowingDetector
from adjoin.course.checker.calls import Arguments, Call, Remote, call, without_typing
from adjoin.course.checker.errors import CAUSE, cause_of
from adjoin.course.checker.messages import short_repr
from adjoin.course.checker.plain_data import Decoder, Encoder
from adjoin.course.checker.values import Placeholder, is_plain, sanitised
from adjoin.running.guard import Reason, Stopped
from adjoin.running.source import OWN_LINE, is_own_module, own_line

MAX_TEXT_LENGTH = 1000
_UNUSUAL = (ExceptionGroup, SyntaxError, UnicodeError)  # Errors whose message is not their `args`.

#: Takes a teacher's function or class. Returns a module's name, source to run in that module, and
#: an expression whose value is then the function or class.
Recipe = Callable[[Any], tuple[str, str, str]]


class Handle(Placeholder, Remote):
    """A proxy for an object that stays in the worker. A handle is equal only to itself.

    Comparisons are not sent to the worker, because the student's object could lie.
    """

    def __init__(self, caller: "RemoteCaller", number: int, kind: str, text: str) -> None:
        super().__init__(kind)
        self._caller, self._number, self._text = caller, number, text

    def call_remotely(
        self, arguments: Arguments, steps: float, seconds: float | None, seed: int
    ) -> Call:
        return self._caller.call(self, arguments, steps, seconds, seed)

    def __call__(self, *arguments: object, **options: object) -> Any:
        return self._caller.apply(self, *arguments, **options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._caller.apply(getattr, self, name)

    def __getitem__(self, key: object) -> Any:
        return self._caller.apply(operator.getitem, self, key)

    def __iter__(self) -> Iterator[Any]:
        return iter(list(self._caller.apply(iter, self)))

    def __len__(self) -> int:
        return int(self._caller.apply(len, self))

    def __bool__(self) -> bool:
        return bool(self._caller.apply(bool, self))

    def __str__(self) -> str:
        return str(self._caller.apply(str, self))

    def __repr__(self) -> str:
        return self._text


class RemoteCaller:
    """Sends calls to a worker during one check.

    `borrowed` names the function of the kit or the teacher that did the answer's work, if any.
    """

    def __init__(self, worker: Worker, recipe: Recipe, classes: dict[str, type]) -> None:
        self._worker, self._recipe, self._classes = worker, recipe, classes
        self.borrowed = ""

    def answer(self, parameters: Any) -> Handle:
        """Return a handle to the student's function. `parameters` comes from `parameters_of`."""
        answer = Handle(self, 0, "function", "<function>")
        if parameters is not None:
            rebuilt = []
            for name, kind, has_default in parameters:
                parameter = inspect.Parameter(name, getattr(inspect.Parameter, kind))
                rebuilt.append(parameter.replace(default=...) if has_default else parameter)
            vars(answer)["__signature__"] = inspect.Signature(rebuilt)
        return answer

    def call(
        self, function: Handle, given: Arguments, steps: float, seconds: Any, seed: int
    ) -> Call:
        """Call a function in the worker, within these limits, and return what the call did."""
        arguments = without_typing(given)[0]
        value, error, after, *facts = self._ask("test", function, given, steps, seconds, seed)
        match facts:
            case [str(out), tuple(typed), int(used), float(took), bool(changed), bool(is_random)]:
                outcome = (value, error, out, tuple(map(str, typed)), used, took, ())
                return Call(*outcome, arguments, after, changed, function, seed, is_random)
        raise WorkerError("crash")

    def apply(self, function: Callable[..., object], /, *arguments: Any, **options: Any) -> Any:
        """Call a function in the worker. Return its value, or raise its error."""
        value, error, *_ = self._ask("apply", function, arguments, options)
        if error:
            raise RuntimeError(str(error)) if not isinstance(error, Exception) else error
        return value

    def _ask(self, operation: str, *operands: object) -> list[Any]:
        message = self._worker.ask(operation, pickle_for_worker(operands, self._recipe))
        try:
            _, data, borrowed = message
            value, error, after, *facts = _HandleDecoder(self, self._classes)(data)
            self.borrowed = self.borrowed or str(borrowed)[:MAX_TEXT_LENGTH]
            return [value, error and _decode_error(*error), tuple(after), *facts]
        except Exception:
            raise WorkerError("too large") from None


class _HandleDecoder(Decoder):
    def __init__(self, caller: RemoteCaller, classes: dict[str, type]) -> None:
        super().__init__(classes)
        self._caller = caller

    def other(self, data: list[Any]) -> Any:
        match data:
            case ["handle", int(number), str(kind), str(text)]:
                return Handle(self._caller, number, kind, text)
        return super().other(data)


def _decode_error(
    name: str, arguments: Arguments, stopped: Any, place: Any, cause: str
) -> BaseException:
    """Rebuild a worker's error from the plain data that `_encode_error` returned."""
    kind = Stopped if stopped in get_args(Reason) else _error_class(name)
    error = Stopped(stopped) if kind is Stopped else kind.__new__(kind)
    error.args = arguments
    vars(error)[CAUSE] = str(cause)[:MAX_TEXT_LENGTH]
    if place:
        number, function, line = place
        vars(error)[OWN_LINE] = FrameSummary("", int(number), str(function), line=str(line))
    return error


@cache
def _error_class(name: str) -> type[BaseException]:
    """Return the built-in exception class of this name, or else a new class with the name."""
    kind = vars(builtins).get(name)
    if isinstance(kind, type) and issubclass(kind, Exception) and not issubclass(kind, _UNUSUAL):
        return kind
    return type(name, (Exception,), {"__module__": "builtins"})


def pickle_for_worker(value: object, recipe: Recipe) -> bytes:
    """Pickle a value, with the teacher's functions and classes as source for the worker to run."""

    class Pickler(pickle.Pickler):
        def reducer_override(self, item: Any) -> Any:
            if isinstance(item, Handle):
                return _object_for_handle, (vars(item)["_number"],)
            is_code = inspect.isclass(item) or inspect.isfunction(item)
            if is_code and is_own_module(sys.modules.get(item.__module__)):
                return _rebuild, recipe(item)
            return NotImplemented

    content = io.BytesIO()
    Pickler(content).dump(value)
    return content.getvalue()


# The code below runs in the worker.

_OBJECTS: list[Any] = []  # The objects that handles refer to. The first is the answer.


def _object_for_handle(number: int) -> Any:
    return _OBJECTS[number]


@cache
def _rebuild(module: str, source: str, expression: str) -> Any:
    """Make one of the teacher's functions or classes in the worker, from its `Recipe`."""
    names = vars(sys.modules[module])
    exec(source, names)
    return eval(expression, names)


class _HandleEncoder(Encoder):
    def __init__(self, modules: Collection[str]) -> None:
        super().__init__()
        self._modules = modules

    def is_shared(self, kind: type) -> bool:
        return kind.__module__ in self._modules

    def other(self, value: Any) -> list[Any]:
        _OBJECTS.append(value)
        return [
            "handle",
            len(_OBJECTS) - 1,
            type(value).__name__,
            short_repr(value, MAX_TEXT_LENGTH),
        ]


def parameters_of(answer: Any) -> list[tuple[str, str, bool]] | None:
    """Return each parameter's name, its kind and whether it has a default, or None if unknown."""
    try:
        parameters = inspect.signature(answer).parameters.values()
    except (TypeError, ValueError):
        return None
    return [(each.name, each.kind.name, each.default is not each.empty) for each in parameters]


def serve_calls(
    answer: Any,
    request: Any,
    channel: Channel,
    borrowing: BorrowingDetector,
    modules: Sequence[str],
) -> str:
    """In a worker, serve the marker's requests until it sends a status, and return the status."""
    _OBJECTS[:] = [answer]
    while not isinstance(request, str):
        operation, operands = request[0], pickle.loads(request[1])
        if operation == "test":
            function, arguments, steps, seconds, seed = operands
            run = call(function, arguments, steps, seconds=seconds, seed=seed)
        else:
            function, arguments, options = operands
            run = call(lambda: function(*arguments, **options))  # noqa: B023
        facts = [run.printed, run.typed, run.steps, run.seconds, run.changed, run.is_random]
        try:
            data = _HandleEncoder(modules)([run.value, _encode_error(run), run.after, *facts])
        except RecursionError:
            too_deep = Placeholder("deep nest")
            data = _HandleEncoder(modules)([too_deep, _encode_error(run), (), *facts])
        request = channel.ask("result", data, borrowing.found)
    return request


def _encode_error(outcome: Call) -> object:
    """Return the error of a call as plain data, or None if the call had no error."""
    if (error := outcome.error) is None:
        return None
    place = own_line(error)
    arguments = sanitised(error.args)
    is_ordinary = type(error).__module__ == "builtins" and not isinstance(error, _UNUSUAL)
    if not (is_ordinary and is_plain(arguments)):
        arguments = (call(str, (error,), prepare=tuple).value or "",)
    line = place and (place.lineno or 0, place.name, place.line or "")
    cause = "" if outcome.stopped else cause_of(error)
    return type(error).__name__, arguments, outcome.stopped, line, cause
