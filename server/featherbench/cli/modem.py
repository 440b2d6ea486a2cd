"""`modem`: frames to recordings and back, and error rates against SNR."""

import functools
import json
import textwrap
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from featherbench_db.models import Json
from featherbench_runner.system.errors import BadInput

from ..library.arguments import split
from .options import AsJson, Data
from .output import print_json, print_table, progress_bar, say

if TYPE_CHECKING:
    from featherbench_runner.radio import Frame

app = Typer(
    help="The OFDM modem. It reads and writes files; it never transmits.", no_args_is_help=True
)

_PHY = "The waveform: gnuradio or 80211a."
Phy = Annotated[str, Option(help=_PHY)]
Rate = Annotated[
    str | None,
    Option(help="bpsk, qpsk (the default), 16qam or 64qam; for 80211a, 6 (the default) to 54."),
]
Format = Annotated[
    str | None,
    Option("--format", help="A complex SigMF datatype, such as cf32, ci16, ci16_be or cu8."),
]
SampleRate = Annotated[float | None, Option(min=1e-3, max=1e12, help="Samples a second.")]
_SCRAMBLE = Option("--scramble/--no-scramble", help="gnuradio only; off by default.")
_PILOTS = Option(help="gnuradio only: fixed (the default) or polarity.")
_HINTS = {
    "gnuradio": "A gnuradio frame does not say how it was sent: see --rate, --no-crc, --scramble, "
    "--pilots, --signal-rate, --offset-hz and --swap-iq. For Wi-Fi, give --phy 80211a.",
    "80211a": "802.11a is 16.6 MHz wide. See --offset-hz and --swap-iq, and for a raw file "
    "--format and --sample-rate.",
}
_MAY_BE_80211N = (
    "This may be 802.11n, which the modem cannot decode. Its frames show as 6 Mbit/s with a bad "
    "CRC."
)
_LISTING = "{:>12}  {:>5}  {:>5}  {:4}  {:>6}  {:>6}  {:>7}  {}"


def _payload(text: str) -> bytes:
    digits = "".join(text.split()).lower().removeprefix("0x")
    for place, digit in enumerate(digits, 1):
        if digit not in "0123456789abcdef":
            raise BadInput(f"--payload-hex has {digit!r} as digit {place}, which is not hex.")
    if len(digits) % 2:
        raise BadInput("--payload-hex has an odd number of hex digits.")
    return bytes.fromhex(digits)


@app.command()
def encode(
    payload_hex: Annotated[str, Option(help="The bytes to send.")],
    out: Annotated[
        Path,
        Option(help="NAME.sigmf is an archive; .cf32, .ci16 and the like are raw; others a pair."),
    ],
    phy: Phy = "gnuradio",
    rate: Rate = None,
    crc: Annotated[
        bool | None,
        Option(
            "--crc/--no-crc",
            help="Append a CRC-32. The default, except to an 80211a PSDU that ends in its FCS.",
        ),
    ] = None,
    scramble: Annotated[bool, _SCRAMBLE] = False,
    pilots: Annotated[str, _PILOTS] = "fixed",
    amplitude: Annotated[str, Option(help="Of gnuradio's QPSK: paper or stock.")] = "paper",
    number: Annotated[
        int, Option(min=0, max=4095, help="The packet number; for 80211a it picks the scrambler.")
    ] = 0,
    sample_type: Format = None,
    sample_rate: SampleRate = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Write one frame as a recording."""
    from featherbench_runner import radio
    from featherbench_runner.radio.recorder import Annotation, write_recording
    from featherbench_runner.radio.waveform import WIFI, ends_in_its_crc, with_crc

    payload = _payload(payload_hex)
    if crc is None:
        crc = not (phy == WIFI and ends_in_its_crc(payload))
        if not crc:
            say("The payload ends in its FCS already, so none is added (--crc adds one).")
    waveform = radio.Waveform(phy, rate or "", crc, scramble, pilots, amplitude)
    samples = radio.encode(payload, waveform, number)
    carried = with_crc(payload) if phy == WIFI and crc else payload
    frame = Annotation(0, len(samples), carried)
    files = write_recording(out, samples, waveform, [frame], sample_type, sample_rate)
    if as_json:
        print_json({"files": list(map(str, files)), "samples": len(samples), "hex": carried.hex()})
    say(f"Wrote {len(samples):,} samples to {' and '.join(map(str, files))}.")


def _frame_view(frame: "Frame") -> Json:
    return {
        "hex": frame.data.hex(),
        "crc_ok": frame.crc_ok,
        "snr_db": round(frame.snr_db, 2),
        "evm_db": round(frame.evm_db, 2),
        "start": frame.start,
        "samples": frame.samples,
        "rate": frame.rate,
        "number": frame.number,
        "frequency_offset": round(frame.frequency_offset, 4),
    }


def _print_frames(frames: Iterable["Frame"], as_json: bool) -> Counter[tuple[str, bool]]:
    """Each as it comes, since a recording may hold more than memory. Counts them by their rate, and
    by whether they are bad."""
    found: Counter[tuple[str, bool]] = Counter()
    for frame in frames:
        if as_json:
            item = textwrap.indent(json.dumps(_frame_view(frame), indent=2), "  ")
            print("," if found else "[", item, sep="\n", end="")
        else:
            if not found:
                print(
                    _LISTING.format(
                        "sample", "rate", "bytes", "CRC", "SNR dB", "EVM dB", "offset", "hex"
                    )
                )
            verdict = {True: "ok", False: "BAD", None: "none"}[frame.crc_ok]
            figures = (
                f"{frame.snr_db:.1f}",
                f"{frame.evm_db:.1f}",
                f"{frame.frequency_offset:.3f}",
            )
            print(
                _LISTING.format(
                    frame.start, frame.rate, len(frame.data), verdict, *figures, frame.data.hex()
                )
            )
        found[frame.rate, frame.crc_ok is False] += 1
    if as_json:
        print("\n]" if found else "[]")
    return found


@app.command()
def decode(
    file: Annotated[Path, Argument(help="Either file of a SigMF pair, an archive, or a raw file.")],
    phy: Annotated[
        str | None, Option(help=f"{_PHY} By default the recording's, or gnuradio.")
    ] = None,
    rate: Rate = None,
    crc: Annotated[
        bool | None, Option("--crc/--no-crc", help="gnuradio only; on by default.")
    ] = None,
    scramble: Annotated[bool | None, _SCRAMBLE] = None,
    pilots: Annotated[str | None, _PILOTS] = None,
    sample_type: Format = None,
    sample_rate: SampleRate = None,
    signal_rate: Annotated[
        float | None,
        Option(
            min=1e-3,
            max=1e12,
            help="The transmitter's samples a second: 20e6 for 80211a, and else the recording's.",
        ),
    ] = None,
    offset_hz: Annotated[
        float, Option(help="How far the signal's centre lies above the recording's.")
    ] = 0,
    swap_iq: Annotated[
        bool, Option("--swap-iq", help="The receiver wrote Q before I, or mirrored the spectrum.")
    ] = False,
    channel: Annotated[
        int | None, Option(min=0, max=1023, help="Which of a recording's channels, from 0.")
    ] = None,
    pcap: Annotated[
        Path | None, Option(help="80211a only: also write the frames here, for Wireshark.")
    ] = None,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """List the frames of a recording. Its featherbench: metadata gives the defaults."""
    from featherbench_runner.radio.pcap import captured, date_warnings
    from featherbench_runner.radio.recording import open_recording
    from featherbench_runner.radio.waveform import GNURADIO

    with open_recording(file, sample_type, sample_rate) as recording:
        waveform = recording.profile(phy, rate=rate, crc=crc, scramble=scramble, pilots=pilots)
        frames = recording.frames(
            waveform, channel=channel, signal_rate=signal_rate, offset_hz=offset_hz, swap_iq=swap_iq
        )
        if pcap:
            if waveform.phy == GNURADIO:
                raise BadInput("--pcap writes 802.11 frames, so it needs --phy 80211a.")
            frames = captured(frames, pcap, recording, signal_rate, offset_hz)
        found = _print_frames(frames, as_json)
    count, bad = found.total(), sum(number for (_, is_bad), number in found.items() if is_bad)
    for warning in (*recording.warnings(waveform), *(date_warnings(recording) if pcap else ())):
        say(f"Warning: {warning}")
    say(f"{count:,} {waveform.phy} frame{'s' * (count != 1)}, {bad:,} with a bad CRC.")
    if recording.remarks.seen:
        for sentence in (*recording.remarks.seen, _HINTS[waveform.phy]):
            say(sentence)
    # An 802.11n frame begins with an 802.11a header that says 6 Mbit/s. Good frames at that
    # rate, such as beacons and ACKs, come between.
    if 3 * found["6", True] > found["6", False]:
        say(_MAY_BE_80211N)


def _decimals(option: str, text: str, example: str) -> list[float]:
    try:
        return [float(part) for part in split(text) or [""]]
    except ValueError:
        raise BadInput(f"{option} takes numbers such as {example}, not {text!r}.") from None


def _echo(text: str) -> Json:
    numbers = _decimals("--echo", text, "4,0.5")
    if len(numbers) not in (2, 3):
        raise BadInput(f"--echo takes DELAY,GAIN or DELAY,GAIN,PHASE, not {text!r}.")
    return dict(zip(("delay", "gain", "phase"), numbers, strict=False))


@app.command()
def sweep(
    snr: Annotated[str, Option(help="SNRs in dB, parted by commas: one point each.")],
    phy: Phy = "gnuradio",
    rate: Rate = None,
    frame_bytes: Annotated[
        int,
        Option("--bytes", help="The payload without its CRC; for 80211a the PSDU with its FCS."),
    ] = 92,
    frames: Annotated[int, Option(help="For each point.")] = 2000,
    seed: Annotated[int, Option(help="Of the payloads and the channel.")] = 1,
    crc: Annotated[bool, Option("--crc/--no-crc", help="gnuradio only.")] = True,
    frequency_offset: Annotated[float, Option(help="In carrier spacings.")] = 0,
    frequency_spread: Annotated[
        float | None,
        Option(help="A random offset for each frame, either way; for 80211a 0.7424 (232 kHz)."),
    ] = None,
    clock_ppm: Annotated[float, Option(help="The sample clock's offset.")] = 0,
    echo: Annotated[
        list[str] | None, Option(help="DELAY,GAIN[,PHASE] in samples, amplitude and radians.")
    ] = None,
    phase_noise: Annotated[float, Option(help="Radians RMS over one symbol.")] = 0,
    clip_db: Annotated[float | None, Option(help="The amplitude limit, above the RMS.")] = None,
    iq_gain_db: Annotated[float, Option(help="How much more the receiver amplifies Q than I.")] = 0,
    iq_phase_degrees: Annotated[float, Option(help="How far its Q is from a right angle.")] = 0,
    dc_db: Annotated[
        float | None, Option(help="The receiver's DC offset, against the signal's power.")
    ] = None,
    dc_drift: Annotated[float, Option(help="Radians that the DC offset turns in a symbol.")] = 0,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Measure and store the whole receiver's error rates, with random gaps and phase."""
    from featherbench_db.products import Products, store_products

    from ..jobs.radio import SweepRequest, measure, point_report
    from ..settings import open_database

    request = SweepRequest.model_validate(
        {
            "phy": phy,
            "rate": rate or "",
            "bytes": frame_bytes,
            "snr_db": _decimals("--snr", snr, "10,11.5"),
            "frames": frames,
            "seed": seed,
            "crc": crc,
            "frequency_offset": frequency_offset,
            "frequency_spread": frequency_spread,
            "clock_ppm": clock_ppm,
            "echoes": [_echo(text) for text in echo or ()],
            "phase_noise": phase_noise,
            "clip_db": clip_db,
            "iq_gain_db": iq_gain_db,
            "iq_phase_degrees": iq_phase_degrees,
            "dc_db": dc_db,
            "dc_drift": dc_drift,
        }
    )
    conditions, database, points = request.conditions(), open_database(data), []
    with progress_bar() as show:
        for snr_db in request.snr_db:
            point = measure(conditions, snr_db, functools.partial(show, f"{snr_db:g} dB"))
            with database.writing() as session:
                store_products(session, Products(reports=[point_report(conditions, point)]))
            points.append(point)

    if as_json:
        print_json([point.model_dump() for point in points])
        return
    rows = [
        (
            p.snr_db,
            p.frames,
            p.missed,
            *(
                None if r is None else f"{r:.3g}"
                for r in (p.per, p.ber, p.raw_ber, p.ideal_raw_ber)
            ),
        )
        for p in points
    ]
    print_table(
        ("SNR dB", "frames", "missed", "PER", "BER", "raw BER", "ideal raw BER"),
        rows,
        conditions.title(),
    )
