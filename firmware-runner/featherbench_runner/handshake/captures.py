"""A finished handshake as a packet capture and as a recording."""

from collections import Counter

import numpy as np

from ..radio import Channel, encode
from ..radio.recorder import Annotation, sigmf_files
from ..radio.recording import Capture
from ..radio.waveform import WIFI, with_crc
from .framing import pcap
from .links import PAPER_LINK, Link, find_link
from .protocol import Protocol
from .result import Handshake, Role

_SILENT_SAMPLES = 400


def capture(protocol: Protocol, result: Handshake) -> bytes:
    """Each message as it was sent, lost ones too, in an 802.11 frame whatever the link."""
    frames = [(0.0, frame) for frame in protocol.capture_preamble()]
    numbers: Counter[Role] = Counter()
    for message in (*result.messages, *result.records):
        frame, sender = bytes.fromhex(message.hex), message.sender
        header = protocol.wifi_header(frame, sender, numbers[sender], message.phase == "data")
        numbers[sender] += 1
        frames.append((message.sent_ms, header + frame))
    return pcap(frames)


def link_of(result: Handshake) -> Link:
    used = result.link
    return find_link(used.phy, used.rate, None if used.phy == PAPER_LINK else used.sample_rate)


def recording(result: Handshake) -> dict[str, bytes]:
    """A SigMF pair of each burst as it left the simulated channel; over real radios, as sent.

    The pauses are cut out, as they would be nearly all of the file. Each cut is a jump in
    `core:global_index`, and each label has its time."""
    link, channel = link_of(result), Channel(result.link.snr_db)
    pieces, annotations, start = [], [], 0
    captures: list[Capture] = []
    for span in result.timeline:
        if span.hex is None or span.number is None:
            continue
        payload = bytes.fromhex(span.hex)
        samples = encode(payload, link.profile_of(span.kind), span.number)
        if span.channel_seed is not None:
            samples = channel.apply(samples, span.channel_seed)
        data = with_crc(payload) if link.phy == WIFI else payload
        label = f"{span.start_ms:.3f} ms, {span.role}: {span.label}"
        annotations.append(Annotation(start, len(samples), data, label))
        left_out = round(span.start_ms / 1000 * link.sample_rate) - start
        if not captures or left_out > captures[-1].global_index - captures[-1].start:
            captures.append(Capture(start, start + left_out))
        pieces += [samples, np.zeros(_SILENT_SAMPLES, np.complex64)]
        start += len(samples) + _SILENT_SAMPLES
    samples = np.concatenate(pieces)
    return sigmf_files(
        samples, link.profile, annotations, sample_rate=link.sample_rate, captures=captures
    )
