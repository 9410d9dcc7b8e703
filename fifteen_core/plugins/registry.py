"""Finds the installed plugins, and keeps a broken one from harming the rest."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import pluggy

from fifteen_core.plugins import hooks
from fifteen_core.plugins.crashes import report_crash
from fifteen_core.plugins.hooks import Frontend, Solver
from fifteen_core.plugins.options import STANDARD_OPTIONS, Option, OptionHolder
from fifteen_core.rules.errors import UnsupportedError

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_KINDS = ("solver", "frontend", "heuristic", "command", "format", "export")
_BUILT_IN_PACKAGES = ("fifteen_solvers", "fifteen_frontends")
_RESERVED_NAMES = {*vars(OptionHolder), "executor", "progress", "on_warning"}
_Function = TypeVar("_Function")


@dataclass(frozen=True)
class Registration(Generic[_Function]):
    """One solver, frontend, heuristic or command. `hooks.Register` explains the last fields."""

    kind: str
    name: str
    function: _Function
    summary: str = ""
    package: str = ""
    options: Mapping[str, Option[Any]] = field(default_factory=dict)
    check_device: Callable[[], None] | None = None
    any_tiles: bool = False
    head_start: hooks.HeadStart | None = None

    @property
    def built_in(self) -> bool:
        return self.package == hooks.PROJECT

    @property
    def culprit(self) -> str:
        """How an error names it."""
        return f"the {self.kind} {self.name!r}" + (f" from {self.package}" if self.package else "")


class Problem(NamedTuple):
    """A plugin that failed to load, or a name that it could not have."""

    plugin: str
    package: str
    message: str


class Registrations(dict[str, Registration[_Function]]):
    """Registrations by name. Asking for an unknown name raises `UnsupportedError`."""

    def __init__(self, kind: str) -> None:
        self._kind = kind

    def __missing__(self, name: str) -> Registration[_Function]:
        known = ", ".join(self) or "none"
        raise UnsupportedError(f"there is no {self._kind} named {name!r}; installed: {known}")


class Registry:
    """Everything that the plugins registered, and what went wrong."""

    def __init__(self, entry_points: Iterable[EntryPoint]) -> None:
        self.solvers: Registrations[Solver] = Registrations("solver")
        self.frontends: Registrations[Frontend] = Registrations("frontend")
        self.heuristics: Registrations[hooks.Heuristic] = Registrations("heuristic")
        self.commands: Registrations[hooks.Command] = Registrations("command")
        self.formats: Registrations[hooks.InputFormat] = Registrations("format")
        self.exports: Registrations[hooks.Export] = Registrations("export")
        self.problems: list[Problem] = []
        # Built-ins load first, so that they win a clash of names.
        for entry in sorted(entry_points, key=lambda e: (not _is_built_in(e), e.name, e.value)):
            self._add(entry)

    def _add(self, entry: EntryPoint) -> None:
        # Reading a distribution's name means parsing its metadata, which start-up can do without.
        package = hooks.PROJECT if _is_built_in(entry) else _package_of(entry)
        try:
            registrations = _collect(entry, package)
        except (Exception, SystemExit) as error:
            message = f"failed to load: {report_crash(error)}"
            self.problems.append(Problem(entry.name, package, message))
            return
        for registration in registrations:
            kind, name = registration.kind, registration.name
            owner = getattr(self, f"{kind}s").setdefault(name, registration)
            if owner is not registration:
                message = f"its {kind} {name!r} is ignored: {owner.package} has that name"
                self.problems.append(Problem(entry.name, package, message))


@cache
def plugins() -> Registry:
    """The installed plugins, but for those that `FIFTEEN_DISABLE_PLUGINS` names."""
    from importlib.metadata import entry_points

    disabled = set(os.environ.get("FIFTEEN_DISABLE_PLUGINS", "").replace(",", " ").split())
    return Registry(
        entry
        for entry in entry_points(group=hooks.PROJECT)
        if not (disabled and {entry.name, _package_of(entry)} & disabled)
    )


def _is_built_in(entry: EntryPoint) -> bool:
    return entry.value.partition(".")[0] in _BUILT_IN_PACKAGES


def _package_of(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.value


def _collect(entry: EntryPoint, package: str) -> list[Registration[Any]]:
    """What a plugin registers. It gets its own manager, so a failure leaves nothing behind."""
    manager = pluggy.PluginManager(hooks.PROJECT)
    manager.add_hookspecs(hooks)
    manager.register(entry.load(), entry.name)
    manager.check_pending()
    registrations: list[Registration[Any]] = []

    def register(kind: str, name: str, function: object, /, summary: str = "", **rest: Any) -> None:
        if not (isinstance(name, str) and name.isprintable() and name.split() == [name]):
            raise ValueError(f"a {kind}'s name must be one word, not {name!r}")
        if not callable(function):
            raise TypeError(f"the {kind} {name!r} is not callable")
        if isinstance(options := rest.get("options", ()), str | Option):
            raise TypeError(f"the options of {name!r} must be a list")
        rest["options"] = {option.name: option for option in _declared(options)}
        registrations.append(Registration(kind, name, function, str(summary), package, **rest))

    callers = {kind: getattr(manager.hook, f"fifteen_add_{kind}s") for kind in _KINDS}
    if not any(hook.get_hookimpls() for hook in callers.values()):
        raise LookupError("it has no hook; is @hookimpl missing?")
    for kind, hook in callers.items():
        hook(register=partial(register, kind))
    return registrations


def _declared(options: Iterable[Option[Any] | str]) -> Iterator[Option[Any]]:
    for option in options:
        if isinstance(option, str):
            # An unknown name may be a standard option of a later version, which nobody can set.
            if option in STANDARD_OPTIONS:
                yield STANDARD_OPTIONS[option]
        elif option.name in _RESERVED_NAMES:
            raise ValueError(f"the option name {option.name!r} is taken by `Control`")
        else:
            yield option
