#!/usr/bin/env python3
"""Compares WebSocket and WebTransport across a link that delays and loses IP packets.

It makes two network namespaces, each with a TUN device, and relays packets between them. A server runs in one and
its players in the other. It needs Linux, root and iproute2, and removes all that it made when it ends.
"""

import argparse
import collections
import contextlib
import fcntl
import os
import pathlib
import random
import select
import shlex
import signal
import struct
import subprocess
import sys
import tempfile
import threading
import time

TUNSETIFF = 0x400454CA
IFF_TUN_WITHOUT_HEADER = 0x1001
SERVER, CLIENT = "10.77.0.1", "10.77.0.2"


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--loss", type=float, default=3, help="percent of packets lost, each way")
    parser.add_argument("--delay", type=int, default=50, help="milliseconds, each way")
    parser.add_argument("--seed", type=int, default=1, help="chooses which packets are lost")
    parser.add_argument("--clients", type=int, default=8, help="players on each transport")
    parser.add_argument("--seconds", type=int, default=45, help="how long to measure")
    launcher = pathlib.Path(__file__).resolve().parent.parent / "bin" / "sgs"
    parser.add_argument("--sgs", default=shlex.quote(str(launcher)), help="the command that runs SGS")
    options = parser.parse_args()
    if not 0 <= options.loss < 100 or not 0 <= options.delay <= 1000:
        parser.error("--loss must be from 0 to under 100, and --delay from 0 to 1000.")
    return options


def ip(*words):
    subprocess.run(["ip", *words], check=True)


def make_end(cleanup, name, address):
    """Makes a namespace whose only way out is a TUN device, and returns that device's descriptor."""
    ip("netns", "add", name)
    cleanup.callback(ip, "netns", "delete", name)
    tun = os.open("/dev/net/tun", os.O_RDWR)  # The device goes when this process ends.
    fcntl.ioctl(tun, TUNSETIFF, struct.pack("16sH", name.encode(), IFF_TUN_WITHOUT_HEADER))
    ip("link", "set", name, "netns", name)
    ip("-n", name, "address", "add", f"{address}/24", "dev", name)
    ip("-n", name, "link", "set", name, "up")
    ip("-n", name, "link", "set", "lo", "up")
    return tun


def relay(one, other, options, counts):
    """Passes packets both ways until the devices are gone. One delay for all keeps the queue in order."""
    dice = {one: random.Random(2 * options.seed), other: random.Random(2 * options.seed + 1)}
    waiting = collections.deque()
    with contextlib.suppress(OSError):
        while True:
            timeout = max(0, waiting[0][0] - time.monotonic()) if waiting else None
            for source in select.select([one, other], [], [], timeout)[0]:
                packet = os.read(source, 65536)
                lost = dice[source].random() < options.loss / 100
                counts[lost] += 1
                if not lost:
                    waiting.append((time.monotonic() + options.delay / 1000, other if source == one else one, packet))
            while waiting and waiting[0][0] <= time.monotonic():
                _, target, packet = waiting.popleft()
                os.write(target, packet)


def start(cleanup, namespace, command, **pipes):
    process = subprocess.Popen(["ip", "netns", "exec", namespace, *command], start_new_session=True, **pipes)
    cleanup.callback(stop, process)
    return process


def stop(process):
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def main():
    options = parse_options()
    if os.geteuid() != 0:
        sys.exit("Only root can make network namespaces. Run this with sudo.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    state_age = [*shlex.split(options.sgs), "load", "state-age"]
    # A checkout builds itself at its first command, which may need the network that the namespaces lack.
    subprocess.run([*state_age, "--help"], check=True, stdout=subprocess.DEVNULL)
    server_side, client_side = f"sgs{os.getpid()}s", f"sgs{os.getpid()}c"
    counts = collections.Counter()
    with contextlib.ExitStack() as cleanup:
        state_age += ["--host", SERVER, "--folder", cleanup.enter_context(tempfile.TemporaryDirectory())]
        ends = make_end(cleanup, server_side, SERVER), make_end(cleanup, client_side, CLIENT)
        threading.Thread(target=relay, args=(*ends, options, counts), daemon=True).start()
        server = start(cleanup, server_side, [*state_age, "--serve"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if not any(line.startswith(b"ready ") for line in server.stdout):
            sys.exit("The server did not start.")
        threading.Thread(target=server.stdout.read, daemon=True).start()
        sizes = [f"--{name}={getattr(options, name)}" for name in ("clients", "seconds", "delay")]
        status = start(cleanup, client_side, [*state_age, *sizes]).wait()
        print(f"The link lost {counts[True]} of {counts[True] + counts[False]} packets.")
        server.stdin.close()
        server.wait(30)
    return status


if __name__ == "__main__":
    sys.exit(main())
