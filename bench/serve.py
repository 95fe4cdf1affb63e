"""The live server with both models and its journal: throughput, latency, stalls and memory.

Usage: serve.py [throughput] [graph] [memory]      (default: all three)

The client shares the machine with the server, so it prepares all its bytes beforehand.
"""

import json
import random
import select
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Iterator

from harness import RESHARE, run_once

END = 1583100000  # just after the data of `reshare generate`
FANOUT = 1000
HUBS = 100


def share(when: float, user: str, story: str) -> str:
    return f'{{"type":"share","time":{when},"user":"{user}","story":"{story}"}}\n'


def follow(follower: str, followee: str) -> str:
    return f'{{"type":"follow","follower":"{follower}","followee":"{followee}"}}\n'


def encode(lines: Iterable[str]) -> bytes:
    return "".join(lines).encode()


@dataclass
class Server:
    feed: tuple[str, int]
    http: str

    def connect(self) -> socket.socket:
        client = socket.create_connection(self.feed)
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return client

    def subscribe(self) -> socket.socket:
        client = self.connect()
        client.sendall(b'{"type":"subscribe"}\n')
        client.recv(100)
        return client

    def send(self, events: bytes | memoryview) -> float:
        """The seconds until they are acknowledged, and so on the disk."""
        with self.connect() as client:
            start = time.perf_counter()
            client.sendall(events)
            client.sendall(b'{"type":"sync"}\n')
            ack = json.loads(client.makefile().readline())
            assert ack["type"] == "ack" and ack["rejected"] == 0, ack
            return time.perf_counter() - start

    def metric(self, name: str) -> float:
        with urllib.request.urlopen(self.http + "metrics") as page:
            return float(page.read().decode().split(f"\nreshare_{name} ")[1].split()[0])


@contextmanager
def serving(folder: Path, *options: object) -> Iterator[Server]:
    command = [RESHARE, "serve", "--model", folder / "model", "--state", folder / "state"]
    command += ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0", *map(str, options)]
    with subprocess.Popen(list(map(str, command)), stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr is not None
            notices = []
            for line in process.stderr:
                notices.append(line)
                if "listening on" in line:
                    break
            else:
                raise RuntimeError("".join(notices))
            http, feed = (line.split()[-1] for line in notices[-2:])
            yield Server(("127.0.0.1", int(feed.split(":")[1])), http)
        finally:
            process.kill()
    shutil.rmtree(folder / "state")


def time_quiet_events(server: Server) -> None:
    count = 500_000
    pick = random.Random(1).randrange
    follows = (follow(f"a{i // 10}", f"b{pick(count)}") for i in range(count))
    shares = (share(END + i / 100, f"c{pick(50_000)}", f"q{i // 50}") for i in range(count))
    for name, events in (("follows", encode(follows)), ("shares", encode(shares))):
        print(f"{name} that expose nobody: {count / server.send(events):,.0f} a second")
    assert server.metric("predictions_total") == 0


def sharers_in(folder: Path) -> list[str]:
    events = map(json.loads, (folder / "data" / "events.ndjson").open())
    return sorted({event["user"] for event in events if event["type"] == "share"})


def add_hubs(server: Server, folder: Path) -> None:
    """Users with exactly FANOUT followers, all of whom have a history of shares."""
    sharers = sharers_in(folder)
    sample = random.Random(1).sample
    server.send(
        encode(follow(user, f"hub{hub}") for hub in range(HUBS) for user in sample(sharers, FANOUT))
    )


def hub_shares(first: int, count: int) -> list[str]:
    return [share(END + 60 * i, f"hub{i % HUBS}", f"h{i}") for i in range(first, first + count)]


def time_exposures(server: Server, count: int) -> float:
    with server.subscribe() as subscriber:
        sender = threading.Thread(target=server.send, args=(encode(hub_shares(0, count)),))
        start = time.perf_counter()
        sender.start()
        left = count * FANOUT
        while left > 0:
            left -= subscriber.recv(1 << 20).count(b"\n")
        sender.join()
        return count * FANOUT / (time.perf_counter() - start)


def time_latency(server: Server, shares: list[str], rate: float) -> list[float]:
    """Shares go at even gaps, and each is timed from when it was due."""
    gap = FANOUT / rate
    latencies: list[float] = []
    with server.subscribe() as subscriber, server.connect() as producer:
        start = time.perf_counter()
        sent = lines = 0
        while len(latencies) < len(shares):
            wait = start + sent * gap - time.perf_counter() if sent < len(shares) else 10
            if wait <= 0:
                producer.sendall(shares[sent].encode())
                sent += 1
            elif select.select([subscriber], [], [], wait)[0]:
                lines += subscriber.recv(1 << 20).count(b"\n")
                while len(latencies) < lines // FANOUT:
                    latencies.append(time.perf_counter() - start - len(latencies) * gap)
    return sorted(latencies)


def throughput(folder: Path) -> None:
    with serving(folder) as server:
        time_quiet_events(server)
    with serving(folder, "--snapshot-every", "1G") as server:  # graph() times the snapshots
        events = (folder / "data" / "events.ndjson").read_bytes()
        seconds = server.send(events)
        rows = server.metric("predictions_total")
        print(f"exposures in the generated stream, with its texts: {rows / seconds:,.0f} a second")
        add_hubs(server, folder)
        rate = time_exposures(server, 1000)
        print(f"exposures from shares with {FANOUT} followers: {rate:,.0f} a second")
        latencies = time_latency(server, hub_shares(1000, 1000), rate / 2)
        print(
            f"a share with {FANOUT} followers, at half that load: "
            f"median {latencies[499] * 1000:.1f} ms, p99 {latencies[989] * 1000:.1f} ms"
        )


@contextmanager
def probing(server: Server, job: str) -> Iterator[None]:
    """Prints how long the server took to answer a control message meanwhile."""
    waits: list[float] = []
    done = threading.Event()

    def probe() -> None:
        with server.connect() as client:
            while not done.wait(0.005):
                start = time.perf_counter()
                client.sendall(b'{"type":"auth"}\n')
                client.recv(100)
                waits.append(time.perf_counter() - start)

    prober = threading.Thread(target=probe)
    prober.start()
    yield
    done.set()
    prober.join()
    waits.sort()
    print(
        f"{job}: answered {len(waits)} probes, p99 {waits[len(waits) * 99 // 100] * 1000:.1f} ms, "
        f"longest {waits[-1] * 1000:.0f} ms"
    )


def graph(folder: Path) -> None:
    """Ten million follows among users who have all shared, so that PageRank covers them all."""
    users, each = 250_000, 40
    pick = random.Random(1).randrange
    with (folder / "follows.csv").open("w") as table:
        table.write("follower,followee,time\n")
        for user in range(users):
            table.writelines(f"{user},{pick(users)},{END + 1}\n" for _ in range(each))
    with (folder / "shares.csv").open("w") as table:
        table.write("story,user,time\n")
        table.writelines(f"s{user // 50},{user},{END}\n" for user in range(users))
    shares = encode(share(END + 2, f"c{i % 5000}", f"q{i // 50}_{i // 5000}") for i in range(users))
    warm = ["--warm", folder / "shares.csv", "--warm", folder / "follows.csv"]
    with serving(folder, *warm, "--snapshot-every", "8M") as server:
        before = server.metric("snapshot_wait_seconds_total")
        with probing(server, f"PageRank and a snapshot on {server.metric('follows'):,.0f} follows"):
            server.send(shares)
            while server.metric("snapshots_total") < 2:
                time.sleep(0.2)
        print(
            f"  shares waited {server.metric('pagerank_wait_seconds_total'):.2f} s for PageRank, "
            f"and {server.metric('snapshot_wait_seconds_total') - before:.2f} s for snapshots of "
            f"{server.metric('snapshot_bytes') / 2**20:.0f} MB to start"
        )


def memory(folder: Path) -> None:
    pick = random.Random(1).choice
    users = sharers_in(folder)
    part = 5_000
    sizes = []
    with serving(folder, "--warm", folder / "data", "--memory", "64M") as server:
        for first in range(0, 10 * part, part):
            numbers = range(first, first + part)
            server.send(encode(share(END + 30 * i, pick(users), f"m{i // 10}") for i in numbers))
            sizes.append(f"{server.metric('resident_bytes') / 2**20:.0f}")
        print(
            f"MB in use under --memory 64M, after each {part:,} shares by the same users: "
            f"{' '.join(sizes)}\n  evicted {server.metric('evicted_stories_total'):,.0f} stories "
            f"in {server.metric('eviction_seconds_total'):.2f} s"
        )


def main() -> None:
    parts = {"throughput": throughput, "graph": graph, "memory": memory}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run_once([RESHARE, "generate", "-o", folder / "data", "--layout", "events", "--quiet"])
        run_once([RESHARE, "train", folder / "data", "-o", folder / "model", "--quiet"])
        for part in sys.argv[1:] or parts:
            parts[part](folder)


if __name__ == "__main__":
    main()
