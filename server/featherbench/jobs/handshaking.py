"""The job that runs a handshake."""

import importlib.util
import os
import shlex
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from sqlalchemy.orm import Session

from featherbench_db.jobs import NewJob, NewUnit
from featherbench_db.models import Json
from featherbench_db.products import Products
from featherbench_db.reports import NewReport
from featherbench_db.uploads import LOCAL
from featherbench_runner.build import LEVELS, Toolchain
from featherbench_runner.catalogue import REFERENCE
from featherbench_runner.compute import parse_hex
from featherbench_runner.core import Core, find_core
from featherbench_runner.errors import BadInput, NotForThisCore, PastLimit, unknown_name
from featherbench_runner.handshake.captures import capture
from featherbench_runner.handshake.links import PAPER_LINK, find_link
from featherbench_runner.handshake.protocol import Choices, Protocol
from featherbench_runner.handshake.registry import find_protocol
from featherbench_runner.handshake.run import DEFAULT_CLOCK_MHZ, Conditions, run_handshake
from featherbench_runner.subject import Candidate
from featherbench_runner.usrp.air import UsrpAir
from featherbench_runner.usrp.n210 import import_uhd
from featherbench_runner.usrp.settings import UsrpSettings, check_sample_rate

from ..matrix import MAX_MEASUREMENTS, Candidates, built_in_candidates
from ..uploads import Submission, stored_upload
from .context import UnitContext

HANDSHAKE = "handshake"
USRP_QUEUE = "usrp"
_USRP_VARIABLE = "FEATHERBENCH_USRP_{}"
# Left to fill in: a stored command must not be one that transmits when it is pasted.
_USRP_OPTIONS = " --usrp-client ADDRESS --usrp-server ADDRESS --frequency HZ"
_OPTION_OF_FIELD = {"snr_db": "snr", "clock_mhz": "clock"}
_Snr = Annotated[float, Field(ge=-100, le=200)]


def _as_list(value: object) -> list[object]:
    return [] if value is None else value if isinstance(value, list) else [value]


def _pick(offered: Sequence[Candidate], core: Core) -> Candidate:
    if len(schemes := dict.fromkeys(each.scheme for each in offered)) > 1:
        raise BadInput(f"A handshake takes one scheme; choose among {', '.join(schemes)}.")
    return min(
        offered,
        key=lambda each: (
            each.not_for(core) is not None,
            each.implementation != "fast",
            each.implementation.endswith(REFERENCE),
        ),
    )


class HandshakeRequest(BaseModel):
    """Keys and passphrases are shown with the result: give none that is a secret."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    protocol: str = "wifi"
    scheme: str | None = Field(default=None, description="SCHEME or SCHEME/IMPLEMENTATION.")
    implementation: str | None = Field(default=None, description="By default the fastest.")
    upload_id: str | None = None
    profile: str | None = None
    cipher: str | None = None
    ssid: str | None = None
    passphrase: str | None = None
    psk: str | None = Field(default=None, description="In hex.")
    target: str = Field(description="The client's core.")
    server_target: str | None = Field(default=None, description="By default the client's.")
    opt: str = LEVELS[0]
    clock_mhz: float = Field(default=DEFAULT_CLOCK_MHZ, ge=0.001, le=10_000)
    phy: str = PAPER_LINK
    rate: str | None = Field(default=None, coerce_numbers_to_str=True)
    sample_rate: float | None = None
    snr_db: Annotated[list[_Snr], BeforeValidator(_as_list)] = Field(
        default=[], description="By default no noise. The timeline is of the first."
    )
    seed: int = Field(default=1, ge=0, le=2**53)
    runs: int = Field(default=1, ge=1, description="At each SNR.")
    wrong_key: bool = False
    usrp: bool = Field(default=False, description="Over the radios of a worker that has two.")

    @property
    def size(self) -> int:
        return self.runs * max(len(self.snr_db), 1)

    def conditions(self) -> Conditions:
        if self.size > MAX_MEASUREMENTS:
            raise PastLimit(f"This is past the limit of {MAX_MEASUREMENTS:,} runs in one job.")
        link = find_link(self.phy, self.rate, self.sample_rate)
        if self.usrp:
            check_sample_rate(link.sample_rate)
            if self.snr_db:
                raise BadInput("An SNR is a setting of the simulated channel, not of a USRP run.")
        client, server = (
            Toolchain.choose(find_core(target), level=self.opt)
            for target in (self.target, self.server_target or self.target)
        )
        return Conditions(
            toolchains={"client": client, "server": server},
            link=link,
            clock_mhz=self.clock_mhz,
            snrs_db=self.snr_db or (None,),
            seed=self.seed,
            runs=self.runs,
            wrong_key=self.wrong_key,
        )

    def chosen_protocol(self, candidates: Candidates | None) -> Protocol:
        kind = find_protocol(self.protocol)
        picks = (lambda core: _pick(candidates(core), core)) if candidates else None
        protocol = kind(
            Choices(
                scheme=picks,
                implementation=None if "scheme" in kind.takes else self.implementation,
                profile=self.profile,
                cipher=self.cipher,
                ssid=self.ssid,
                passphrase=self.passphrase,
                psk=None if self.psk is None else parse_hex("psk", self.psk),
            )
        )
        for core in (toolchain.core for toolchain in self.conditions().toolchains.values()):
            if picks and (why := picks(core).not_for(core)):
                raise NotForThisCore(why)
        return protocol

    @property
    def what(self) -> str:
        scheme = self.scheme or ""
        joins = scheme and self.implementation and "/" not in scheme
        return f"{scheme}/{self.implementation}" if joins else scheme

    def command(self, what: Sequence[str]) -> str:
        words = ["featherbench", "handshake", *what, "--protocol", self.protocol]
        named_apart = {"protocol", "scheme", "upload_id", "usrp"}
        named_apart |= {"implementation"} if what else set()
        for name, value in self.model_dump(exclude_defaults=True, exclude=named_apart).items():
            words.append("--" + _OPTION_OF_FIELD.get(name, name).replace("_", "-"))
            if value is not True:
                words.append(",".join(map(str, _as_list(value))))
        return shlex.join(words)


def candidates_for(
    session: Session, request: HandshakeRequest, viewer: str | None, with_files: bool = False
) -> Candidates | None:
    if request.upload_id is None:
        return built_in_candidates([request.what]) if request.scheme else None
    upload = stored_upload(session, request.upload_id, viewer)
    offered = Submission.stored(upload, with_files=with_files).candidates()
    by_name = {f"{each.scheme}/{each.implementation}": each for each in offered}
    chosen = [
        each
        for name, each in by_name.items()
        if (request.what in (name, each.scheme) if request.what else each.interface == "aead")
    ]
    if not chosen:
        raise unknown_name("AEAD of the upload:", request.what, by_name)
    return lambda core: chosen


def plan_handshake(session: Session, request: HandshakeRequest, viewer: str | None) -> NewJob:
    protocol = request.chosen_protocol(candidates_for(session, request, viewer))
    targets = dict.fromkeys(each.core.name for each in request.conditions().toolchains.values())
    title = protocol.title + (f" with {request.what}" if request.what else "")
    title += f" on {' and '.join(targets)}"
    title += f" over {request.phy}" if request.phy != PAPER_LINK else ""
    queue = USRP_QUEUE if request.usrp else next(iter(targets))
    unit = NewUnit(HANDSHAKE, title, queue, request.model_dump(), request.size)
    return NewJob(HANDSHAKE, title, request.model_dump(), [unit], request.upload_id)


def handshake_products(
    request: HandshakeRequest,
    candidates: Candidates | None,
    report: Callable[[str], None],
    radios: UsrpAir | None = None,
) -> Products:
    """One that is not established is a result like any other: it has a timeline and a reason."""
    protocol, conditions = request.chosen_protocol(candidates), request.conditions()
    result = run_handshake(protocol, conditions, report, radios)
    if radios:
        result = replace(result, link=replace(result.link, basis="timed", notes=radios.notes))
    what: Sequence[str] = (request.what,) if request.what else ()
    if candidates:
        core = conditions.toolchains["client"].core
        used = _pick(candidates(core), core)
        what = used.what if ":" in used.implementation or request.upload_id else what
    command = request.command(what) + (_USRP_OPTIONS if radios else "")
    content = asdict(replace(result, command=command))
    pcap = capture(protocol, result)
    # The same request with other words, such as `spix` for `spix/fast`, replaces the same report.
    identity = (
        *(result.profile, result.link.title, result.link.basis, result.seed),
        [(end.target, end.implementation, end.flags) for end in result.ends],
        request.model_dump(
            include={"cipher", "ssid", "passphrase", "psk", "clock_mhz", "snr_db", "runs"}
            | {"wrong_key"}
        ),
    )
    stored = {"handshake": content, "pcap_hex": pcap.hex()}
    return Products(
        reports=[NewReport(HANDSHAKE, f"{result.protocol}/{result.scheme}", identity, stored)],
        output={HANDSHAKE: content},
        artefacts={"handshake.pcap": pcap},
        upload_id=request.upload_id,
    )


def workers_radios() -> UsrpSettings:
    """From the worker's own environment: no request can name an address or a frequency."""

    def text(name: str) -> str | None:
        return os.environ.get(_USRP_VARIABLE.format(name))

    def number(name: str) -> float | None:
        try:
            return float(given) if (given := text(name)) else None
        except ValueError:
            raise BadInput(f"${_USRP_VARIABLE.format(name)} is not a number.") from None

    settings = UsrpSettings(
        client_address=text("CLIENT"),
        server_address=text("SERVER"),
        frequency_hz=number("FREQUENCY"),
        cabled_or_licensed=text("CABLED_OR_LICENSED") == "yes",
        tx_gain_db=number("TX_GAIN"),
        rx_gain_db=number("RX_GAIN"),
    )
    settings.require_confirmation()
    return settings


def has_radios() -> bool:
    try:
        workers_radios()
    except BadInput:
        return False
    return importlib.util.find_spec("uhd") is not None


def run_handshake_unit(payload: Json, context: UnitContext) -> Products:
    request = HandshakeRequest.model_validate(payload)
    with context.database.reading() as session:
        candidates = candidates_for(session, request, LOCAL, with_files=True)
    radios = None
    if request.usrp:
        settings = workers_radios()
        radios = UsrpAir(import_uhd(), settings, request.conditions().link.sample_rate)
    return handshake_products(request, candidates, context.report, radios)
