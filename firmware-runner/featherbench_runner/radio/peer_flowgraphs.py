"""Run by GNU Radio's own Python, on request.json. It answers in a file, since GNU Radio logs."""

import json
import time
from pathlib import Path
from typing import Any

import pmt  # type: ignore[import-not-found]
from gnuradio import blocks, digital, gr  # type: ignore[import-not-found]

LENGTH_TAG = "packet_length"


def settings(request: Any) -> dict[str, Any]:
    fixed = {"pilot_symbols": ((1, 1, 1, -1),)} if request["pilots"] == "fixed" else {}
    return {
        "packet_length_tag_key": LENGTH_TAG,
        "bps_payload": {"bpsk": 1, "qpsk": 2}[request["rate"]],
        "scramble_bits": request["scramble"],
        **fixed,
    }


def transmit(request: Any) -> None:
    data, tags = b"", []
    for payload in map(bytes.fromhex, request["payloads"]):
        tags.append(tag := gr.tag_t())
        tag.offset, tag.key = len(data), pmt.intern(LENGTH_TAG)
        tag.value = pmt.from_long(len(payload))
        data += payload
    source = blocks.vector_source_b(list(data), False, 1, tags)
    transmitter = digital.ofdm_tx(**settings(request))
    sink = blocks.file_sink(gr.sizeof_gr_complex, request["file"])
    graph = gr.top_block()
    graph.connect(source, transmitter, sink)
    graph.run()
    sink.close()


def run_receiver(request: Any, sink: Any) -> float:
    source = blocks.file_source(gr.sizeof_gr_complex, request["file"])
    receiver = digital.ofdm_rx(**settings(request))
    graph = gr.top_block()
    if request["crc"]:
        graph.connect(source, receiver, sink)
    else:
        # `ofdm_rx` drops a frame that has no CRC, so take it from before the check.
        unused = blocks.null_sink(1)
        graph.connect(source, receiver, unused)
        receiver.connect(receiver.payload_descrambler, sink)
    started = time.process_time()
    graph.run()
    return time.process_time() - started


def receive(request: Any) -> list[str]:
    run_receiver(request, sink := blocks.vector_sink_b())
    data = bytes(sink.data())
    starts = [tag for tag in sink.tags() if pmt.symbol_to_string(tag.key) == LENGTH_TAG]
    return [data[tag.offset : tag.offset + pmt.to_long(tag.value)].hex() for tag in starts]


def time_receiver(request: Any) -> list[float]:
    return [run_receiver(request, blocks.null_sink(1)) for _ in range(request["runs"])]


def main() -> None:
    request = json.loads(Path("request.json").read_text())
    task = {"transmit": transmit, "receive": receive, "time": time_receiver}[request["task"]]
    Path("reply.json").write_text(json.dumps(task(request)))


if __name__ == "__main__":
    main()
