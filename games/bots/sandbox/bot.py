"""An uploaded bot as a series plays it: its budgets, and what becomes of its faults."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from games.bots.base import MAX_OUTPUT, Fault
from games.bots.protocol import checked_move, view_json
from games.bots.sandbox.build import default_folder
from games.bots.sandbox.machine import GARBLED, Machine, TrapError, load_component
from games.seeds import derive
from games.view import Move, View

# A unit of fuel is about one WebAssembly instruction. Each decision earns some, and what it does not use
# refills a reserve. So a bot that would keep within its budget one decision at a time does so in any batches.
LOAD_FUEL = 3_000_000_000
DECISION_FUEL = 20_000_000
RESERVE_FUEL = 500_000_000

_MAX_MESSAGE = 500


class SandboxedBot:
    remembers = False

    def __init__(self, source: str) -> None:
        self.source = source
        self.component = load_component(default_folder())

    def instance(self, seed: str) -> "_Instance":
        return _Instance(self, seed)


class _Instance:
    def __init__(self, bot: SandboxedBot, seed: str) -> None:
        self._bot, self._seed = bot, seed
        self._machine: Machine | None = None
        self._unloadable: Fault | None = None
        self._reserve = RESERVE_FUEL
        self._traps = 0
        self._output = ""

    def choose(self, views: Sequence[View]) -> Sequence[Move | Fault]:
        if machine := self._loaded():
            try:
                return self._ask(machine, views)
            except TrapError as trap:
                self.close()
                # Searching costs as much fuel again, and one example is enough to debug with.
                view = views[0] if len(views) == 1 else None if self._traps else self._culprit(views)
                self._traps += 1
                return [Fault(str(trap), view=view)] * len(views)
        assert self._unloadable
        return [replace(self._unloadable)] * len(views)  # a copy, since each batch counts as a fault

    def close(self) -> str:
        if self._machine:
            self._machine.close()
            self._machine = None
        return _printable(self._output)

    def _loaded(self) -> Machine | None:
        """The machine, started if need be; None if the bot's file does not load."""
        if self._machine is None and self._unloadable is None:
            self._machine, self._reserve = Machine(*self._bot.component), RESERVE_FUEL
            request = (self._bot.source, derive(self._seed, self._traps), MAX_OUTPUT - len(self._output))
            try:
                if (failure := self._call(self._machine, "load", request, LOAD_FUEL)) is not None:
                    self._unloadable = self._fault(failure, None)
            except TrapError as trap:
                self._unloadable = Fault(f"{trap} This happened while its file was loading.")
            if self._unloadable:
                self.close()
        return self._machine

    def _ask(self, machine: Machine, views: Sequence[View]) -> list[Move | Fault]:
        fuel = self._reserve + DECISION_FUEL * len(views)
        answers = self._call(machine, "choose", list(map(view_json, views)), fuel)
        self._reserve = min(RESERVE_FUEL, machine.fuel)
        if not isinstance(answers, list) or len(answers) != len(views):
            raise TrapError(GARBLED)
        return [
            self._fault(answer, view) if isinstance(answer, dict) else checked_move(view, answer)
            for view, answer in zip(views, answers, strict=True)
        ]

    def _call(self, machine: Machine, name: str, request: object, fuel: int) -> object:
        result, printed = machine.call(name, request, fuel)
        self._output += printed[: MAX_OUTPUT - len(self._output)]
        return result

    def _fault(self, failure: object, view: View | None) -> Fault:
        match failure:
            case {"message": str(message), "line": line}:
                in_file = type(line) is int and 0 < line <= self._bot.source.count("\n") + 1
                return Fault(_printable(message[:_MAX_MESSAGE]), line if in_file else None, view)
        raise TrapError(GARBLED)

    def _culprit(self, views: Sequence[View]) -> View | None:
        """A trap leaves nothing to read, so a spare copy of the bot is given the views one by one."""
        with closing(_Instance(self._bot, self._seed)) as spare:
            for view in views:
                spare.choose([view])
                if spare._traps:
                    return view
        return None


def _printable(text: str) -> str:
    """Text without the control codes that would drive a terminal, or that a database would refuse."""
    return "".join(each if each.isprintable() or each in "\n\t" else "\ufffd" for each in text)
