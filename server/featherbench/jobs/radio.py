"""The job that measures the modem's error rates against SNR: one unit and one report a point."""

from collections.abc import Callable
from dataclasses import asdict, fields
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from featherbench_db.database import key_of
from featherbench_db.jobs import NewJob, NewUnit
from featherbench_db.models import Json
from featherbench_db.products import Products
from featherbench_db.reports import NewReport
from featherbench_runner.radio import Channel, Echo, Waveform, native, sweep
from featherbench_runner.radio.waveform import WIFI

from .context import UnitContext

RADIO_SWEEP = "radio-sweep"
RADIO_QUEUE = "radio"
# Against a token's quota, this many frames count as one measurement.
_FRAMES_A_MEASUREMENT = 2000
_PLAIN_FAULTS = {each.name for each in fields(Channel)} - {"snr_db", "frequency_spread", "echoes"}


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class SweepEcho(_Strict):
    delay: int = Field(ge=1, le=64)
    gain: float = Field(ge=0, le=10)
    phase: float = 0


class SweepConditions(_Strict):
    """All that the points of one curve share. docs/radio.md explains each field."""

    phy: Literal["gnuradio", "80211a"] = "gnuradio"
    rate: str = Field(default="", max_length=8)
    bytes: int = Field(default=92, ge=1, le=4095)
    frames: int = Field(default=2000, ge=1, le=1_000_000)
    seed: int = Field(default=1, ge=0, lt=2**32)
    crc: bool = True
    frequency_offset: float = Field(default=0, ge=-32, le=32)
    frequency_spread: float | None = Field(default=None, ge=0, le=32)
    clock_ppm: float = Field(default=0, ge=-1000, le=1000)
    echoes: list[SweepEcho] = Field(default=[], max_length=64)
    phase_noise: float = Field(default=0, ge=0, le=3)
    clip_db: float | None = Field(default=None, ge=-20, le=40)
    iq_gain_db: float = Field(default=0, ge=-6, le=6)
    iq_phase_degrees: float = Field(default=0, ge=-45, le=45)
    dc_db: float | None = Field(default=None, ge=-60, le=40)
    dc_drift: float = Field(default=0, ge=-0.1, le=0.1)

    def profile(self) -> Waveform:
        return Waveform(self.phy, self.rate, self.crc)

    def channel(self, snr_db: float) -> Channel:
        spread = self.frequency_spread
        return Channel(
            snr_db,
            frequency_spread=sweep.default_spread(self.profile()) if spread is None else spread,
            echoes=tuple(Echo(**echo.model_dump()) for echo in self.echoes),
            **self.model_dump(include=_PLAIN_FAULTS),
        )

    def unusual_options(self) -> list[str]:
        """The options of `modem sweep` for the settings that its title leaves out."""
        named = {"phy", "rate", "bytes", "frames", "crc", "echoes"}
        changed = self.model_dump(exclude_defaults=True, exclude=named)
        return [
            *([] if self.crc else ["--no-crc"]),
            *(f"--{name.replace('_', '-')} {value}" for name, value in changed.items()),
            *(f"--echo {echo.delay},{echo.gain},{echo.phase}" for echo in self.echoes),
        ]

    def title(self) -> str:
        link = (
            f"802.11a {self.rate} Mbit/s"
            if self.phy == WIFI
            else f"GNU Radio waveform, {self.rate.upper()}"
        )
        unusual = (option.removeprefix("--") for option in self.unusual_options())
        return ", ".join([link, f"{self.bytes:,} bytes", f"{self.frames:,} frames", *unusual])

    def command(self, snr_db: list[float]) -> str:
        usual = f"--phy {self.phy} --rate {self.rate} --bytes {self.bytes} --frames {self.frames}"
        points = f"--snr {','.join(map(str, snr_db))}"
        return " ".join(["featherbench modem sweep", usual, *self.unusual_options(), points])

    def key(self) -> str:
        """Of the stored curve, which every sweep under these conditions adds to."""
        return key_of(self.command([]))


class SweepRequest(SweepConditions):
    snr_db: list[Annotated[float, Field(ge=-50, le=200)]] = Field(min_length=1, max_length=200)

    def conditions(self) -> SweepConditions:
        """Refuses what the modem cannot send."""
        sweep.payload_bytes(self.profile(), self.bytes)
        return SweepConditions(
            **self.model_dump(exclude={"snr_db", "rate"}), rate=self.profile().rate
        )


class SweepPoint(BaseModel):
    snr_db: float
    frames: int
    per: float
    ber: float | None  # in the frames that were found; None if none was
    missed: int  # frames whose preamble or header was lost
    raw_ber: float | None  # before error correction
    ideal_raw_ber: float  # on white noise, with perfect timing and channel knowledge
    modem_digest: str


def measure(
    conditions: SweepConditions,
    snr_db: float,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> SweepPoint:
    profile, frames = conditions.profile(), conditions.frames
    point = sweep.measure_point(
        profile,
        conditions.channel(snr_db),
        conditions.bytes,
        frames,
        conditions.seed,
        lambda done: progress(done, frames),
    )
    ideal = sweep.ideal_raw_ber(profile, snr_db)
    return SweepPoint(**asdict(point), ideal_raw_ber=ideal, modem_digest=native.source_digest())


def point_report(conditions: SweepConditions, point: SweepPoint) -> NewReport:
    content = {"conditions": conditions.model_dump(), "point": point.model_dump()}
    return NewReport(RADIO_SWEEP, conditions.key(), (point.snr_db,), content)


def plan_sweep(request: SweepRequest) -> NewJob:
    conditions = request.conditions()
    size = -(-conditions.frames // _FRAMES_A_MEASUREMENT)
    units = [
        NewUnit(
            RADIO_SWEEP,
            f"{snr_db:g} dB",
            RADIO_QUEUE,
            {"conditions": conditions.model_dump(), "snr_db": snr_db},
            size,
        )
        for snr_db in dict.fromkeys(request.snr_db)
    ]
    return NewJob(RADIO_SWEEP, f"Error rates of {conditions.title()}", request.model_dump(), units)


def run_sweep_point(payload: Json, context: UnitContext) -> Products:
    conditions = SweepConditions.model_validate(payload["conditions"])
    point = measure(conditions, payload["snr_db"])
    context.report(f"{point.snr_db:g} dB: {point.per:.2%} of {point.frames:,} frames lost or wrong")
    return Products(reports=[point_report(conditions, point)], output={"point": point.model_dump()})
