"""An uploaded bot as a series plays it: its budgets, and what becomes of its faults."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from games.bots import faults
from games.bots.base import MAX_OUTPUT, Fault
from games.bots.languages import Language
from games.bots.protocol import checked_move
from games.bots.sandbox.javascript import JavaScriptMachine, with_positions
from games.bots.sandbox.machine import Machine, TrapError
from games.bots.sandbox.python import PythonMachine
from games.messages import Message, Wording
from games.seeds import derive
from games.view import Move, View

# A unit of fuel is about one WebAssembly instruction. Each decision earns some, and what it does not use
# refills a reserve. So a bot that would keep within its budget one decision at a time does so in any batches.
LOAD_FUEL = 3_000_000_000
DECISION_FUEL = 20_000_000
RESERVE_FUEL = 500_000_000

_MAX_MESSAGE = 500
# Each check costs as much fuel as loading the bot again.
_MOST_LINES_CHECKED = 3
_MACHINES: dict[Language, type[PythonMachine | JavaScriptMachine]] = {
    Language.PYTHON: PythonMachine,
    Language.JAVASCRIPT: JavaScriptMachine,
}

_MILLION = 10**6
_FUEL_USED = Wording(
    "fuel_used",
    "In a sample of its decisions, the hardest used %(count)s million fuel.",
    "In a sample of its decisions, the hardest used %(count)s million fuel.",
)
_BUDGET = Wording(
    "fuel_budget",
    "The budget is %(count)s million a decision.",
    "The budget is %(count)s million a decision.",
)
_FROM_THE_RESERVE = Wording(
    "fuel_from_the_reserve",
    "The rest came from its reserve of %(count)s million.",
    "The rest came from its reserve of %(count)s million.",
)


class SandboxedBot:
    remembers = False

    def __init__(
        self, source: str, language: Language = Language.PYTHON, *, measures_fuel: bool = False
    ) -> None:
        """Fuel is measured on a sample: the first decision of each batch, which is then asked by itself."""
        self.source = source
        self.language = language
        self.measures_fuel = measures_fuel
        # This is done now, so that its time is never taken for the bot's.
        _MACHINES[language].prepare()

    def instance(self, seed: str) -> "_Instance":
        return _Instance(self, seed)


class _Instance:
    def __init__(self, bot: SandboxedBot, seed: str) -> None:
        self._bot = bot
        self._seed = seed
        self._machine: Machine | None = None
        self._load_fault: Fault | None = None
        self._reserve = RESERVE_FUEL
        self.most_fuel: int | None = None
        self._traps = 0
        self._output = ""
        self._checks_lines = bot.language == Language.JAVASCRIPT
        self._exact_lines: dict[tuple[Message, int | None], int | None] = {}

    def choose(self, views: Sequence[View]) -> Sequence[Move | Fault]:
        if self._machine is None and self._load_fault is None:
            self._start_machine()
        if self._load_fault:
            # Each batch counts as one more fault, so each gets its own copy.
            return [replace(self._load_fault)] * len(views)
        assert self._machine
        try:
            return self._ask(self._machine, views)
        except TrapError as trap:
            self.close()
            fault = Fault(trap.message, view=self._culprit(views))
            self._traps += 1
            return [fault] * len(views)

    def close(self) -> str:
        if self._machine:
            self._machine.close()
            self._machine = None
        return _printable(self._output)

    def _start_machine(self) -> None:
        """Start a machine and load the bot's file. If the file does not load, set `_load_fault` instead."""
        self._machine = _MACHINES[self._bot.language]()
        self._reserve = RESERVE_FUEL
        seed = derive(self._seed, self._traps)
        output_left = MAX_OUTPUT - len(self._output)
        try:
            failure, printed = self._machine.load(self._bot.source, seed, output_left, LOAD_FUEL)
            self._keep(printed)
            if failure is not None:
                self._load_fault = self._fault(failure, None)
        except TrapError as trap:
            self._load_fault = Fault(faults.WHILE_LOADING(fault=trap.message))
        if self._load_fault:
            self.close()

    def _ask(self, machine: Machine, views: Sequence[View]) -> list[Move | Fault]:
        fuel = self._reserve + DECISION_FUEL * len(views)
        if self._bot.measures_fuel:
            answers = self._answers(machine, views[:1], fuel)
            self.most_fuel = max(self.most_fuel or 0, fuel - machine.fuel)
            if len(views) > 1:
                answers += self._answers(machine, views[1:], machine.fuel)
        else:
            answers = self._answers(machine, views, fuel)
        self._reserve = min(RESERVE_FUEL, machine.fuel)
        return answers

    def _answers(self, machine: Machine, views: Sequence[View], fuel: int) -> list[Move | Fault]:
        answers, printed = machine.choose(views, fuel)
        self._keep(printed)
        if not isinstance(answers, list) or len(answers) != len(views):
            raise TrapError(faults.GARBLED())
        return [
            self._fault(answer, view) if isinstance(answer, dict) else checked_move(view, answer)
            for view, answer in zip(views, answers, strict=True)
        ]

    def _keep(self, printed: str) -> None:
        output_left = MAX_OUTPUT - len(self._output)
        self._output += printed[:output_left]

    def _fault(self, failure: object, view: View | None) -> Fault:
        match failure:
            case {"message": str(text), "line": line}:
                last_line = self._bot.source.count("\n") + 1
                in_file = type(line) is int and 1 <= line <= last_line
                message = faults.from_guest(_printable(text[:_MAX_MESSAGE]))
                fault = Fault(message, line if in_file else None, view)
                return self._with_exact_line(fault) if self._checks_lines and fault.line else fault
        raise TrapError(faults.GARBLED())

    def _with_exact_line(self, fault: Fault) -> Fault:
        """Have a spare copy of a JavaScript bot, which knows its lines better, make the same fault again."""
        key = (fault.message, fault.line)
        if key not in self._exact_lines and len(self._exact_lines) < _MOST_LINES_CHECKED:
            marked = SandboxedBot(with_positions(self._bot.source), Language.JAVASCRIPT)
            with closing(_Instance(marked, self._seed)) as spare:
                spare._checks_lines = False
                spare._start_machine()
                again = spare.choose([fault.view])[0] if fault.view else spare._load_fault
            self._exact_lines[key] = fault.line
            if isinstance(again, Fault) and again.message == fault.message:
                self._exact_lines[key] = again.line
        return replace(fault, line=self._exact_lines.get(key, fault.line))

    def _culprit(self, views: Sequence[View]) -> View | None:
        """The view that caused a trap, if it is known or is worth searching for."""
        if len(views) == 1:
            return views[0]
        if self._traps:
            # Searching costs as much fuel again, and one example is enough to debug with.
            return None
        # A trap leaves nothing to read, so a spare copy of the bot is given the views one by one.
        with closing(_Instance(self._bot, self._seed)) as spare:
            for view in views:
                spare.choose([view])
                if spare._traps:
                    return view
        return None


def _printable(text: str) -> str:
    """Text without the control codes that would drive a terminal, or that a database would refuse."""
    return "".join(each if each.isprintable() or each in "\n\t" else "\ufffd" for each in text)


def fuel_in_words(most: int) -> str:
    sentences = [_FUEL_USED(count=round(most / _MILLION, 1)), _BUDGET(count=DECISION_FUEL // _MILLION)]
    if most > DECISION_FUEL:
        sentences.append(_FROM_THE_RESERVE(count=RESERVE_FUEL // _MILLION))
    return " ".join(map(str, sentences))
