"""`compute` and `profile`: a closer look at one call."""

from dataclasses import dataclass, replace
from typing import Unpack

from featherbench_runner.backends.invocation import OUTPUT
from featherbench_runner.kinds.common.vector import Vector
from featherbench_runner.kinds.signature import VERIFY
from featherbench_runner.measuring.compute import compute_all, parse_hex
from featherbench_runner.measuring.profile import Profile
from featherbench_runner.planning.matrix import DEFAULT_MESSAGE_BYTES
from featherbench_runner.planning.tasks import profile_task, subject_of
from featherbench_runner.schemes.sources import REFERENCE
from featherbench_runner.system.errors import BadInput, CheckFailed, NotForThisCore

from .arguments import BuildOptions, Names, Numbers, PathLike, numbers, plan_work
from .errors import api_function
from .rows import Rows


@dataclass(frozen=True)
class Computed:
    """What `compute` gives, in hex."""

    output: str  # ciphertext and tag, plaintext, tag or digest
    implementation: str
    profile: str
    other_outputs: dict[str, str]  # by name, where the operation has several


def _bytes_of(option: str, given: str | bytes) -> bytes:
    return parse_hex(option, given) if isinstance(given, str) else bytes(memoryview(given))


@api_function
def compute(
    what: PathLike,
    target: str = "",
    *,
    op: str | None = None,
    profile: str | None = None,
    key: str | bytes = "",
    nonce: str | bytes = "",
    ad_hex: str | bytes = "",
    message_hex: str | bytes = "",
    signature: str | bytes = "",
    output_bytes: int | None = None,
    **build: Unpack[BuildOptions],
) -> Computed:
    """Runs one operation on your own inputs on a target, after the usual checks.

    Each input is hex text, or the bytes themselves. To decrypt, the message is the ciphertext and
    the tag. A wrong tag raises `CheckFailed`, and an input of the wrong length `BadInput`. For an
    XOF, `ad_hex` is the customisation string, and `output_bytes` is by default 64. For the
    inputs of a public-key operation, see docs/how-to/public-key.md. A bad key raises `BadInput`.
    """
    given = Vector(
        key=_bytes_of("--key", key),
        nonce=_bytes_of("--nonce", nonce),
        ad=_bytes_of("--ad-hex", ad_hex),
        message=_bytes_of("--message-hex", message_hex),
    )
    work = plan_work(what, target, build, operation=op, profile=profile, output_bytes=output_bytes)
    # All give the same output; the tuned one gives it soonest.
    candidate, task = min(work.tasks, key=lambda pair: pair[1].implementation == REFERENCE)
    subject = subject_of(candidate, task)
    operation, given = subject.operation(op), replace(given, output_bytes=task.output_bytes)
    if signature:
        if operation.name != VERIFY.name or given.ad:
            raise BadInput("--signature goes with --op verify, and not with --ad-hex.")
        given = replace(given, ad=_bytes_of("--signature", signature))
    outputs = compute_all(subject, operation, given)
    in_hex = {name: output.hex() for name, output in outputs.items()}
    return Computed(in_hex.pop(OUTPUT), task.implementation, task.profile, in_hex)


@api_function
def profile(
    what: PathLike,
    target: Names = (),
    *,
    op: str | None = None,
    profile: str | None = None,
    message: Numbers = DEFAULT_MESSAGE_BYTES,
    ad: Numbers = 0,
    output_bytes: int | None = None,
    allow_empty: bool = False,
    **build: Unpack[BuildOptions],
) -> Rows[Profile]:
    """Gives the cycles of one call by function, source line and instruction.

    There is a row for each implementation, target and length. Code that fails its checks has none,
    and sets `error` of the rows; with no row at all, that is raised unless `allow_empty`. A target
    that gives no trace, such as `host`, raises `BadInput`.
    """
    lengths = {"message_bytes": numbers("--message", message), "ad_bytes": numbers("--ad", ad)}
    asked = {"operation": op, "profile": profile, "output_bytes": output_bytes, **lengths}
    work = plan_work(what, target, build, None, **asked)
    rows: list[Profile] = []
    skipped, failures = [], []
    for candidate, task in work.tasks:
        try:
            rows += profile_task(subject_of(candidate, task), task)
        except NotForThisCore as reason:
            skipped.append(f"{task.title}: {reason}")
        except CheckFailed as failure:
            failures.append(f"{task.title}: {failure}")
    error = CheckFailed("\n".join(failures)) if failures else None
    return Rows(rows, [*work.selection.notes, *skipped, *failures], error).unless_empty(allow_empty)
