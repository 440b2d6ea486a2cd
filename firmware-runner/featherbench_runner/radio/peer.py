"""Real GNU Radio, for the tests and the benchmark only."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..system import conda, launcher
from ..system.errors import CheckFailed
from .native import Samples
from .waveform import Waveform

_FLOWGRAPHS = Path(__file__).with_name("peer_flowgraphs.py")
# A flowgraph whose buffers are too small for a frame never ends.
_SECONDS = 180


def version() -> str:
    return conda.pinned_version("gnuradio", "gnuradio-core")


def _run(task: str, profile: Waveform, folder: Path, **arguments: object) -> Any:
    request = {"task": task, **profile.as_request(), **arguments}
    (folder / "request.json").write_text(json.dumps(request))
    python = conda.prefix("gnuradio") / "bin" / "python"
    # GNU Radio writes its preferences and FFT plans under HOME.
    finished = launcher.run(
        [str(python), "-I", str(_FLOWGRAPHS)], folder, seconds=_SECONDS, env={"HOME": str(folder)}
    )
    if finished.status:
        raise CheckFailed(f"GNU Radio failed:\n{finished.output}")
    return json.loads((folder / "reply.json").read_text())


def transmit(payloads: Sequence[bytes], profile: Waveform) -> Samples:
    """`ofdm_tx`: frames back to back, always with a CRC and the stock amplitude."""
    with launcher.scratch_folder() as folder:
        _run("transmit", profile, folder, payloads=[each.hex() for each in payloads], file="out")
        return np.fromfile(folder / "out", "<c8")


def receive(file: Path, profile: Waveform) -> list[bytes]:
    """The payloads that `ofdm_rx` delivers from a `cf32` file, which must end in some silence."""
    with launcher.scratch_folder() as folder:
        return [bytes.fromhex(text) for text in _run("receive", profile, folder, file=str(file))]


def receive_seconds(file: Path, profile: Waveform, runs: int) -> list[float]:
    """The processor time of all of `ofdm_rx`'s threads, from the file into a null sink."""
    with launcher.scratch_folder() as folder:
        return list(_run("time", profile, folder, file=str(file), runs=runs))
