"""Simeck rounds for ARMv7-M: three instructions each, since a rotated operand is free."""

from simeck_thumb import Exit, Round, ThumbCore, Xor
from sponge_listing import emit

# In ascending order, for LDM.
REGISTERS = ("r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "r12", "lr")


def flip(register: str, mask: int) -> None:
    if mask >> 31:
        emit(f"mvns {register}, {register}")
        mask = ~mask & 0xFF
    if mask:
        emit(f"eor {register}, {register}, #{mask}")


class Armv7m(ThumbCore):
    def load(self) -> None:
        registers = REGISTERS[: self.permutation.half_count]
        emit(f"ldm r0, {{{', '.join(registers)}}}")
        for half, added in zip((*self.permutation.rate, -1), ("r1", "r2", "r3"), strict=True):
            emit(f"eors {registers[half]}, {added}")

    def round(self, operation: Round) -> None:
        x, y = REGISTERS[operation.x], REGISTERS[operation.y]
        flip(x, operation.flip)
        emit(
            f"{'orr' if operation.inverted else 'and'} r0, {x}, {x}, ror #27",
            f"eor {y}, {y}, {x}, ror #31",
            f"eors {y}, r0",
        )

    def xor(self, operation: Xor) -> None:
        emit(f"eors {REGISTERS[operation.target]}, {REGISTERS[operation.source]}")

    def skip_if_zero(self, address: str, label: str) -> None:
        emit(f"ldr r0, {address}", f"cbz r0, {label}")

    def store(self, operation: Exit) -> None:
        registers = [REGISTERS[half] for half in operation.halves]
        for index, (register, owed) in enumerate(zip(registers, operation.owed, strict=True)):
            flip(register, owed)
            emit(f"str {register}, [r0, #{4 * index}]")
        for half, result in zip(self.permutation.rate, ("r1", "r2"), strict=True):
            emit(f"mov {result}, {registers[half]}")
