"""Our DTLS against OpenSSL and libcoap (on OpenSSL and on GnuTLS), in both roles, on loopback."""

import contextlib
import os
import select
import socket
import subprocess
import time

import pytest
from native_end import ESTABLISHED, RUNNING, NativeEnd

from featherbench_runner.handshake.dtls import DEFAULT_PSK, IDENTITY, Dtls
from featherbench_runner.handshake.standard import with_length

LOOPBACK, SECONDS, APPLICATION_DATA = "127.0.0.1", 20, 23
OPENSSL = ["-dtls1_2", "-quiet", "-psk", DEFAULT_PSK.hex(), "-psk_identity", IDENTITY.decode()]
OPENSSL += ["-cipher", "PSK-AES128-CCM8:@SECLEVEL=0"]
EACH_LIBRARY = pytest.mark.parametrize("library", ["openssl", "gnutls"])


def bound(port=0):
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        udp.bind((LOOPBACK, port))
    except OSError:
        udp.close()
        raise
    return udp


def free_port_after_a_free_port():
    """libcoap listens on the port that it is given, and for DTLS on the next."""
    while True:
        with contextlib.suppress(OSError), bound() as upper:
            port = upper.getsockname()[1]
            with bound(port - 1):
                return port


@contextlib.contextmanager
def running(*command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, bufsize=0, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def printed_by(process):
    assert select.select([process.stdout], [], [], SECONDS)[0], "the peer printed nothing"
    return os.read(process.stdout.fileno(), 1024)


class Link:
    def __init__(self, udp, role, peer_port=None):
        configuration = b"".join(map(with_length, (DEFAULT_PSK, IDENTITY, b"time")))
        self.end, self._udp = NativeEnd(Dtls, role, configuration), udp
        self._peer = peer_port and (LOOPBACK, peer_port)

    def send(self, datagram):
        if datagram:
            self._udp.sendto(datagram, self._peer)

    def _step(self):
        """Returns application data, and gives all else to the handshake."""
        self.send(self.end.frame())
        self._udp.settimeout(0.2 * self.end.call("patience") or SECONDS)
        try:
            datagram, self._peer = self._udp.recvfrom(4096)
        except TimeoutError:
            assert self.end.call("patience"), "the peer is silent"
            self.end.call("timeout")
            return None
        if datagram[0] == APPLICATION_DATA:
            return datagram
        self.end.receive(datagram)
        return None

    def shake_hands(self):
        deadline = time.monotonic() + SECONDS
        while self.end.status == RUNNING and time.monotonic() < deadline:
            self._step()
        assert (self.end.status, self.end.reason) == (ESTABLISHED, 0)
        return self

    def message(self):
        while not (record := self._step()):
            assert self.end.status == ESTABLISHED
        return self.end.open(record)


def test_our_client_and_openssl():
    port = free_port_after_a_free_port()
    command = ["openssl", "s_server", *OPENSSL, "-nocert", "-accept", f"{LOOPBACK}:{port}"]
    with running(*command) as server, bound() as udp:
        link = Link(udp, "client", port).shake_hands()
        link.send(link.end.protect(b"time"))
        request = printed_by(server)
        assert (request[:2], request[5:]) == (b"\x41\x01", b"\xb4time")
        server.stdin.write(b"\x61\x45" + request[2:5] + b"\xffnoon")
        assert link.message() == b"noon"


def test_our_server_and_openssl():
    with bound() as udp:
        places = ["-bind", f"{LOOPBACK}:0", "-connect", f"{LOOPBACK}:{udp.getsockname()[1]}"]
        with running("openssl", "s_client", *OPENSSL, *places) as client:
            link = Link(udp, "server").shake_hands()
            client.stdin.write(b"\x42\x01IDto\xb4time")
            assert link.message() == b"time"
            link.send(link.end.protect(b"noon"))
            assert printed_by(client) == b"\x62\x45IDto\xffnoon"


@EACH_LIBRARY
def test_our_client_and_libcoap(library):
    port = free_port_after_a_free_port()
    command = [f"coap-server-{library}", "-A", LOOPBACK, "-p", str(port - 1), "-k", DEFAULT_PSK]
    with running(*command), bound() as udp:
        link = Link(udp, "client", port).shake_hands()
        link.send(link.end.protect(b"time"))
        time.strptime(f"2000 {link.message().decode()}", "%Y %b %d %H:%M:%S")


@EACH_LIBRARY
def test_our_server_and_libcoap(library):
    with bound() as udp:
        command = [f"coap-client-{library}", "-a", LOOPBACK, "-u", IDENTITY, "-k", DEFAULT_PSK]
        with running(*command, f"coaps://{LOOPBACK}:{udp.getsockname()[1]}/time") as client:
            link = Link(udp, "server").shake_hands()
            assert link.message() == b"time"
            link.send(link.end.protect(b"noon"))
            assert printed_by(client).strip() == b"noon"
