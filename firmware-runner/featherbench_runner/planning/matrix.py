"""A request for many measurements, and the tasks that it splits into: one image each."""

import itertools
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from ..building.own_compiler import OwnCompiler
from ..building.toolchain import LEVELS, Toolchain, find_level
from ..checking.keys import WithKeys, choose_profile
from ..checking.subject import Candidate, check_length
from ..kinds import find_operation
from ..kinds.common.key_operations import KEY_OPERATIONS
from ..kinds.common.operation import Operation
from ..measuring.identity import Point
from ..system.errors import BadInput, DoesNotFit, NotForThisCore
from ..targets.chip import Chip
from ..targets.core import Core
from ..targets.own_chip import checked_as_own, with_own_chip
from ..targets.target import expanded, find_target
from .selection import Candidates

MAX_MEASUREMENTS = 5000
DEFAULT_MESSAGE_BYTES = 128


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


Names = Annotated[list[str], BeforeValidator(_as_list), Field(max_length=100)]
Lengths = Annotated[list[int], BeforeValidator(_as_list), Field(min_length=1)]


class Matrix(BaseModel):
    model_config = ConfigDict(extra="forbid")

    targets: Annotated[Names, Field(min_length=1)] = Field(
        description="Cores, chips or boards; or the groups all, cores and chips."
    )
    mhz: float | None = Field(default=None, description="By default each target's usual clock.")
    own_chip: Chip | None = Field(default=None, description="A chip's file; it is a target too.")
    operation: str | None = Field(default=None, description="By default each scheme's main one.")
    profile: str | None = Field(
        default=None,
        description="Of kdf and mic: paper (the default where there is one) or generic.",
    )
    message_bytes: Lengths = [DEFAULT_MESSAGE_BYTES]
    ad_bytes: Lengths = Field(default=[0], description="Of an XOF: its customisation string.")
    output_bytes: int | None = Field(default=None, description="Of an XOF; by default 64.")
    opt: Annotated[Names, Field(min_length=1)] = [LEVELS[0]]
    compiler: str | None = Field(default=None, description="By default each core's own.")
    core_options: Names = []
    max_cycles: int | None = Field(default=None, ge=1, le=10**11)

    @model_validator(mode="before")
    @classmethod
    def _own_chip_alone(cls, given: Any) -> Any:
        chip = given.get("own_chip") if isinstance(given, dict) else None
        is_alone = isinstance(chip, dict) and not given.get("targets")
        return {**given, "targets": [chip.get("name")]} if chip and is_alone else given


class Task(BaseModel):
    """A unit's payload."""

    scheme: str
    implementation: str
    upload_id: str | None = None
    target: str
    operation: str
    profile: str = ""
    lengths: list[tuple[int, int]]  # message and associated data
    opt: str
    compiler: str
    core_options: list[str] = []
    max_cycles: int | None = None
    mhz: float | None = None
    own_chip: Chip | None = None
    also: list[str] = []  # further targets with the same core, which may share its simulation
    own_compiler: OwnCompiler | None = None
    call: str = ""
    output_bytes: int = 0

    @property
    def title(self) -> str:
        level = f" -{self.opt}" if self.opt != LEVELS[0] else ""
        targets = ", ".join((self.target, *self.also))
        return f"{self.scheme}/{self.implementation} on {targets}{level}"

    def core(self) -> Core:
        return find_target(self.target, self.mhz, self.own_chip).with_options(self.core_options)

    def toolchain(self) -> Toolchain:
        if self.own_compiler:
            return self.own_compiler.toolchain(self.core(), self.opt)
        return Toolchain.choose(self.core(), self.compiler, self.opt)

    def apart(self) -> list["Task"]:
        """One for each of its targets."""
        names = (self.target, *self.also)
        return [self.model_copy(update={"target": name, "also": []}) for name in names]

    def points(self) -> list[Point]:
        same = self.model_dump(
            include={
                "scheme",
                "implementation",
                "target",
                "operation",
                "opt",
                "compiler",
                "profile",
                "call",
                "output_bytes",
            }
        )
        core = self.core()
        same |= {"core": core.core_name, "mhz": core.mhz, "core_options": core.options}
        return [Point(**same, message_bytes=message, ad_bytes=ad) for message, ad in self.lengths]


def _operation_of(candidate: Candidate, matrix: Matrix) -> tuple[Operation, str]:
    """With its construction, if it has one."""
    profile = ""
    if (matrix.operation or "").lower() in KEY_OPERATIONS:
        profile = choose_profile(candidate, matrix.profile)
        candidate = WithKeys(candidate, profile)
    elif matrix.profile:
        raise BadInput(f"Only the operations {' and '.join(KEY_OPERATIONS)} have a construction.")
    return find_operation(candidate.interface, candidate.sizes, matrix.operation), profile


def plan(
    matrix: Matrix,
    candidates: Candidates,
    own_compiler: OwnCompiler | None = None,
    leave_out: Callable[[str], None] = lambda why: None,
) -> list[tuple[Candidate, Task]]:
    """Refuses what can be seen to be wrong without building anything. Where only some schemes
    lack the operation, `leave_out` is told why of each."""
    messages = [check_length("message", n) for n in dict.fromkeys(matrix.message_bytes)]
    ads = [check_length("associated data", n) for n in dict.fromkeys(matrix.ad_bytes)]
    _check_size(len(messages) * len(ads))
    own_chip = matrix.own_chip and checked_as_own(matrix.own_chip, "own_chip")
    names = expanded(with_own_chip(matrix.targets, own_chip))
    cores = {it.name: it for it in (find_target(name, matrix.mhz, own_chip) for name in names)}
    levels = list(dict.fromkeys(map(find_level, matrix.opt)))

    planned, refusals = [], []
    for core in cores.values():
        options = list(core.with_options(matrix.core_options).options)
        compiler = (
            own_compiler.toolchain(core, levels[0]).compiler
            if own_compiler
            else core.compiler(matrix.compiler)
        )
        for candidate, level in itertools.product(candidates(core), levels):
            try:
                operation, profile = _operation_of(candidate, matrix)
                output_bytes = operation.output_length(candidate.sizes, matrix.output_bytes)
                operation.check_ad(candidate.sizes, ads)
            except BadInput as refusal:
                own = f"/{candidate.implementation}" * (":" in candidate.implementation)
                refusals.append(f"{candidate.scheme}{own}: {refusal}")
                continue
            pairs = itertools.product(messages, ads)
            task = Task(
                scheme=candidate.scheme,
                implementation=candidate.implementation,
                target=core.name,
                operation=operation.name,
                profile=profile,
                lengths=list(
                    dict.fromkeys(operation.lengths(candidate.sizes, *pair) for pair in pairs)
                ),
                opt=level,
                compiler=compiler.name,
                core_options=options,
                max_cycles=matrix.max_cycles,
                mhz=matrix.mhz,
                own_chip=own_chip,
                own_compiler=own_compiler,
                call=str(candidate.sizes.calls or ""),
                output_bytes=output_bytes,
            )
            planned.append((candidate, task))
            _check_size(sum(len(task.lengths) for _, task in planned))
    if not planned:
        raise BadInput(refusals[0] if refusals else "There is no implementation for these targets.")
    _check_something_can_run(planned)
    for why in dict.fromkeys(refusals):
        leave_out(why)
    return planned


def _check_size(measurements: int) -> None:
    if measurements > MAX_MEASUREMENTS:
        raise BadInput(f"This is past the limit of {MAX_MEASUREMENTS:,} measurements in one job.")


def _check_something_can_run(planned: Sequence[tuple[Candidate, Task]]) -> None:
    """Where only a part cannot, that part is reported as a gap."""
    refusals: list[BadInput] = []
    for candidate, task in planned:
        core, shortest = task.core(), min(map(sum, task.lengths))
        longer, noun = max((shortest, "input"), (task.output_bytes, "output"))
        if longer >= core.ram_bytes:
            what = f"An {noun} of {longer:,} bytes"
            ram = f"the {core.ram_bytes:,} bytes of RAM of the {core.title}"
            refusals.append(DoesNotFit(f"{what} does not fit {ram}."))
        elif why := candidate.not_for(core):
            refusals.append(NotForThisCore(why))
        else:
            return
    raise refusals[0]
