"""An endpoint as a shared library in this process, for tests that need many calls or a socket."""

import ctypes
import functools
import random
import subprocess
import tempfile
from pathlib import Path

from featherbench_runner.handshake.protocol import Choices
from featherbench_runner.handshake.result import ROLES
from featherbench_runner.system.files import write_files

RUNNING, ESTABLISHED, FAILED = range(3)
MALFORMED, UNEXPECTED, REPLAYED, NOT_AUTHENTIC, NO_ANSWER = range(-1, -6, -1)
BAD_CONFIGURATION, NO_KEY, _, PEER_REFUSED, TOO_LONG = range(-6, -11, -1)


def compile_natively(program, folder, *flags):
    write_files(folder, program.files)
    command = ["gcc", "-Wall", "-Wextra", "-Werror", "-I.", *flags, *program.units, "-o", "built"]
    finished = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert finished.returncode == 0, finished.stderr
    return folder / "built"


@functools.cache
def library(protocol, cipher=None):
    with tempfile.TemporaryDirectory() as folder:
        program = protocol(Choices(cipher=cipher)).reference()
        flags = ("-O1", "-shared", "-fPIC", "-Wl,-Bsymbolic")
        return ctypes.CDLL(str(compile_natively(program, Path(folder), *flags)))


class NativeEnd:
    """Calls that give bytes give the reason, an int, when they refuse."""

    def __init__(self, protocol, role, configuration=None, entropy=None, cipher=None, seed=0):
        self._library = library(protocol, cipher)
        self._end = (ctypes.c_uint64 * (self._library.endpoint_bytes() // 8 + 1))()
        ctypes.memset(self._end, 0xA5, ctypes.sizeof(self._end))
        if configuration is None:
            configuration = protocol(Choices(cipher=cipher)).configuration(role)
        entropy = (entropy or random.Random(f"{role}{seed}").randbytes(64)).ljust(64, b"\1")
        self.call("start", ROLES.index(role), configuration, len(configuration), entropy)

    def call(self, name, *arguments):
        widened = [ctypes.c_size_t(a) if isinstance(a, int) else a for a in arguments]
        return getattr(self._library, f"endpoint_{name}")(self._end, *widened)

    def _output(self, name, *arguments):
        buffer = ctypes.create_string_buffer(256)
        length = self.call(name, buffer, *arguments)
        return length if length < 0 else buffer.raw[:length]

    status = property(lambda self: self.call("status"))
    reason = property(lambda self: self.call("reason"))
    key = property(lambda self: self._output("traffic_key"))

    def frame(self):
        return self._output("next_frame")

    def receive(self, frame):
        return self.call("receive", frame, len(frame), bytes(64))

    def answer(self, frame):
        assert self.receive(frame) == 0
        return self.frame()

    def protect(self, message, ad=b""):
        return self._output("protect", message, len(message), ad, len(ad))

    def open(self, record, ad_length=0):
        return self._output("open", record, len(record), ad_length)


def exchange(client, server, carry=lambda frame: [frame]):
    """Runs both ends until neither has a frame or a timer, and returns what they sent."""
    sent = []
    for _ in range(500):
        frames = [(client.frame(), server), (server.frame(), client)]
        for frame, peer in frames:
            if frame:
                sent.append(frame)
                for arrived in carry(frame):
                    peer.receive(arrived)
        if not any(frame for frame, _ in frames):
            waiting = [end for end in (client, server) if end.call("patience")]
            if not waiting:
                return sent
            for end in waiting:
                end.call("timeout")
    raise AssertionError("the handshake hangs")
