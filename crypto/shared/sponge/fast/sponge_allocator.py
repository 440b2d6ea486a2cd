"""Register allocation for straight-line code whose state outgrows the registers.

The whole future is known, so the value to spill is the one that is needed last (Belady's rule).
Loads and stores leave the flags alone on both architectures, so they may fall in a carry chain.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from sponge_listing import emit


@dataclass(eq=False)
class Value:
    """What one register holds. Its home is an offset in the state; a temporary has none."""

    home: int | None = None


class _Kind(Enum):
    READ = auto()
    UPDATE = auto()
    DEFINE = auto()
    RENAME = auto()
    STORE = auto()
    ENTRY = auto()


@dataclass(frozen=True)
class _Operation:
    kind: _Kind
    text: str
    values: tuple[Value, ...]


Transfer = Callable[[object, int], Sequence[str]]


class Trace:
    """Records instructions as templates, in which {0}, {1}, ... stand for the values' registers."""

    def __init__(self, registers: Sequence[object], load: Transfer, store: Transfer) -> None:
        self._operations: list[_Operation] = []
        self._load, self._store = load, store
        self._free = list(registers)
        self._registers: dict[Value, object] = {}
        self._memory: dict[int | None, Value] = {}
        self._uses: dict[Value, deque[int]] = defaultdict(deque)
        self._entries: dict[str, list[str]] = {}

    def _record(self, kind: _Kind, text: str, *values: Value) -> None:
        for value in set(values):
            self._uses[value].append(len(self._operations))
        self._operations.append(_Operation(kind, text, values))

    def from_memory(self, home: int) -> Value:
        self._memory[home] = Value(home)
        return self._memory[home]

    def read(self, template: str, *values: Value) -> None:
        self._record(_Kind.READ, template, *values)

    def update(self, template: str, target: Value, *sources: Value) -> None:
        self._record(_Kind.UPDATE, template, target, *sources)

    def define(self, template: str, *sources: Value) -> Value:
        """A new temporary, which is {0}."""
        target = Value()
        self._record(_Kind.DEFINE, template, target, *sources)
        return target

    def rehome(self, value: Value, home: int) -> Value:
        """The value under a new name. Whatever lived at `home` must be in a register or dead."""
        renamed = Value(home)
        self._record(_Kind.RENAME, "", renamed, value)
        return renamed

    def store(self, value: Value) -> None:
        self._record(_Kind.STORE, "", value)

    def entry(self, label: str) -> None:
        """A place at which print_entry can join, with the whole state in memory."""
        self._record(_Kind.ENTRY, label)

    def print_entry(self, label: str) -> None:
        emit(*self._entries[label])

    def print(self) -> None:
        for operation in self._operations:
            self._print_operation(operation)
            for value in dict.fromkeys(operation.values):
                self._uses[value].popleft()
                if not self._uses[value] and value in self._registers:
                    self._free.append(self._registers.pop(value))

    def _print_operation(self, operation: _Operation) -> None:
        kind, values = operation.kind, operation.values
        if kind is _Kind.ENTRY:
            emit(f"{operation.text}:")
            self._entries[operation.text] = [
                line
                for value, register in self._registers.items()
                for line in self._load(register, _home_of(value))
            ]
        elif kind is _Kind.STORE:
            self._write_back(values[0])
        elif kind is _Kind.RENAME:
            self._fetch(values[1], values)
            self._registers[values[0]] = self._registers.pop(values[1])
        else:
            for value in values[1:] if kind is _Kind.DEFINE else values:
                self._fetch(value, values)
            if kind is _Kind.DEFINE:
                self._registers[values[0]] = self._take_register(values)
            elif kind is _Kind.UPDATE and self._memory.get(values[0].home) is values[0]:
                del self._memory[values[0].home]
            emit(*operation.text.format(*map(self._registers.get, values)).split("\n"))

    def _fetch(self, value: Value, operands: Sequence[Value]) -> None:
        if value not in self._registers:
            assert self._memory.get(value.home) is value, "a live value was overwritten"
            self._registers[value] = self._take_register(operands)
            emit(*self._load(self._registers[value], _home_of(value)))

    def _take_register(self, operands: Sequence[Value]) -> object:
        if self._free:
            return self._free.pop()
        spillable = (v for v in self._registers if v.home is not None and v not in operands)
        victim = max(spillable, key=lambda value: self._uses[value][0])
        self._write_back(victim)
        return self._registers.pop(victim)

    def _write_back(self, value: Value) -> None:
        if self._memory.get(value.home) is not value:
            emit(*self._store(self._registers[value], _home_of(value)))
            self._memory[value.home] = value


def _home_of(value: Value) -> int:
    assert value.home is not None, "a temporary has no place in memory"
    return value.home
