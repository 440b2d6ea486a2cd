"""Simeck rounds for ARMv6-M: six instructions each, on low registers only.

r0 to r2 hold two rotation counts and the number 1. Four of the other low registers hold halves,
the fifth is spare, and the remaining halves wait in high registers. To make room, the half that is
needed last goes high.
"""

from simeck_thumb import Exit, Operation, Permutation, Round, ThumbCore, Xor
from sponge_listing import emit

LEFT_1, LEFT_4, ONE = "r0", "r1", "r2"
LOW = ("r4", "r5", "r6", "r7")
HIGH = ("r8", "r9", "r10", "r11", "r12", "lr")


def needed_low(operation: Operation) -> tuple[int, ...]:
    if isinstance(operation, Round):
        return operation.x, operation.y
    return (operation.target,) if isinstance(operation, Xor) else ()


class Armv6m(ThumbCore):
    def __init__(self, permutation: Permutation) -> None:
        super().__init__(permutation)
        by_first_use = sorted(range(permutation.half_count), key=self._next_use)
        self._registers = dict(zip(by_first_use, LOW + HIGH, strict=False))
        self._spare = "r3"

    def _next_use(self, half: int) -> int:
        operations = self.permutation.operations
        positions = range(self.position, len(operations))
        return next((at for at in positions if half in needed_low(operations[at])), positions.stop)

    def _is_high(self, half: int) -> bool:
        return self._registers[half] in HIGH

    def _bring_low(self, half: int) -> str:
        if self._is_high(half):
            leaving = max((h for h in self._registers if not self._is_high(h)), key=self._next_use)
            high, low = self._registers[half], self._registers[leaving]
            emit(f"mov {self._spare}, {high}", f"mov {high}, {low}")
            self._registers[half], self._registers[leaving], self._spare = self._spare, high, low
        return self._registers[half]

    def load(self) -> None:
        first, second = self.permutation.rate
        added = {first: "r1", second: "r2", self.permutation.half_count - 1: "r3"}
        for half in sorted(self._registers, key=self._is_high, reverse=True):
            register = LOW[0] if self._is_high(half) else self._registers[half]
            emit(f"ldr {register}, [r0, #{4 * half}]")
            if half in added:
                emit(f"eors {register}, {added[half]}")
            if self._is_high(half):
                emit(f"mov {self._registers[half]}, {register}")
        emit(f"movs {LEFT_1}, #31", f"movs {LEFT_4}, #28", f"movs {ONE}, #1")

    def round(self, operation: Round) -> None:
        x, y = self._bring_low(operation.x), self._bring_low(operation.y)
        spare = self._spare
        if operation.flip == 1:
            emit(f"eors {x}, {ONE}")
        elif operation.flip:
            emit(f"movs {spare}, #{operation.flip}", f"eors {x}, {spare}")
        emit(
            f"movs {spare}, {x}",
            f"rors {spare}, {LEFT_1}",
            f"eors {y}, {spare}",
            f"rors {spare}, {LEFT_4}",
            f"{'orrs' if operation.inverted else 'ands'} {spare}, {x}",
            f"eors {y}, {spare}",
        )

    def xor(self, operation: Xor) -> None:
        target, source = self._bring_low(operation.target), self._registers[operation.source]
        if source in HIGH:
            emit(f"mov {self._spare}, {source}")
            source = self._spare
        emit(f"eors {target}, {source}")

    def skip_if_zero(self, address: str, label: str) -> None:
        emit(f"ldr {self._spare}, {address}", f"cmp {self._spare}, #0", f"beq {label}")

    def store(self, operation: Exit) -> None:
        for index, (half, owed) in enumerate(zip(operation.halves, operation.owed, strict=True)):
            register = self._registers[half]
            if register in HIGH:
                emit(f"mov r1, {register}")
                register = "r1"
            if owed >> 31:
                emit(f"mvns {register}, {register}")
                owed = ~owed & 0xFF
            if owed:
                emit(f"movs r2, #{owed}", f"eors {register}, r2")
            emit(f"str {register}, [r0, #{4 * index}]")
        for half, result in zip(self.permutation.rate, ("r1", "r2"), strict=True):
            emit(f"ldr {result}, [r0, #{4 * half}]")
