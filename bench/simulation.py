"""Times simulation, seed choice and graph loading beside CyNetDiff, SUBSIM and igraph.

Needs NumPy and CyNetDiff, and for loading: cmake --build build -t bench-edge_list_igraph
"""

import argparse
import array
import collections
import json
import os
import random
import re
import statistics
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from cynetdiff.models import IndependentCascadeModel, LinearThresholdModel

import harness

SECONDS = float(os.environ.get("SECONDS_EACH", "0.5"))


@dataclass
class Graph:
    name: str
    path: Path
    edges: Any  # pairs of whole numbers, sorted by source
    weights: Any  # of the file, or else 1 / in-degree


def read_graph(name: str, path: Path) -> Graph:
    with path.open() as lines:
        table = np.loadtxt((re.sub(r"\{'weight':|\}", "", line) for line in lines), ndmin=2)
    table = table[np.argsort(table[:, 0], kind="stable")]
    edges = table[:, :2].astype(np.uint32)
    weighted = 1 / np.bincount(edges[:, 1])[edges[:, 1]]
    return Graph(name, path, edges, table[:, 2] if table.shape[1] > 2 else weighted)


def preferential_attachment(nodes: int, folder: Path) -> Graph:
    """Each new node ties to five earlier ones, both ways: ten edges a node."""
    chance = random.Random(1)
    ends = list(range(5))
    path = folder / f"attachment-{nodes}.txt"
    with path.open("w") as file:
        for node in range(5, nodes):
            others: set[int] = set()
            while len(others) < 5:
                others.add(chance.choice(ends))
            for other in sorted(others):
                ends += (node, other)
                file.write(f"{node} {other}\n{other} {node}\n")
    return read_graph(f"{nodes * 10:,} edges", path)


def ours(*arguments: object, threads: int = 1, vectors: str = "avx512") -> Any:
    command = ["env", f"RESHARE_VECTORS={vectors}", harness.RESHARE, *arguments]
    return json.loads(harness.run_once([*command, "--json", "--threads", threads]).output)


def peer_model(graph: Graph, model: str, p: float | None) -> Any:
    starts = np.searchsorted(graph.edges[:, 0], np.arange(graph.edges.max() + 1))
    lists = array.array("I", starts.tolist()), array.array("I", graph.edges[:, 1].tolist())
    weights = array.array("f", graph.weights.tolist())
    if model == "lt":
        return LinearThresholdModel(*lists, influence=weights, rng=1)
    if p is None:
        return IndependentCascadeModel(*lists, activation_probs=weights, rng=1)
    return IndependentCascadeModel(*lists, activation_prob=p, rng=1)


def peer_seconds(peer: Any, starters: list[int], sizes: list[int]) -> float:
    """For a run, in the faster of CyNetDiff's two ways. Adds the runs' sizes to `sizes`."""
    peer.set_seeds(starters)
    runs = 0
    start = time.perf_counter()
    while time.perf_counter() - start < SECONDS:
        for _ in range(runs // 10 + 2):
            peer.reset_model()
            peer.advance_until_completion()
            sizes.append(peer.get_num_activated_nodes())
            runs += 1
    middle = time.perf_counter()
    peer.compute_marginal_gains(starters, [], runs)
    return min(middle - start, time.perf_counter() - middle) / runs


def simulate(graph: Graph, model: str, p: float | None, start: list[object]) -> None:
    job = ["simulate", model, graph.path, *start, *([] if p is None else ["--p", p])]
    pilot = ours(*job, "--runs", 100)
    runs = max(100, int(SECONDS / pilot["run_s"] * 100))
    job += ["--runs", runs]
    starters = [int(user) for user in pilot["starters"]]
    peer = peer_model(graph, model, p)
    sizes: list[int] = []
    rounds = []
    for _ in range(harness.REPEATS):  # in turns, so that a busy moment hurts all alike
        result = ours(*job)
        others = ours(*job, threads=2)["run_s"], ours(*job, vectors="avx2")["run_s"]
        rounds.append([result["run_s"], *others, peer_seconds(peer, starters, sizes) * runs])
    one, two, avx2, theirs = np.min(rounds, axis=0)
    mean = statistics.fmean(sizes)
    error = np.hypot(result["stderr"], statistics.stdev(sizes) / len(sizes) ** 0.5)
    print(
        f"{graph.name}, {len(starters)} starters, {model}, p={result['p']}: "
        f"{runs / one:,.0f} runs/s, CyNetDiff {runs / theirs:,.1f}, {theirs / one:.1f}x; "
        f"AVX2 {theirs / avx2:.1f}x; two threads {one / two:.2f}x; means {result['mean']:.2f} and "
        f"{mean:.2f}, {abs(result['mean'] - mean) / error:.1f} errors apart",
        flush=True,
    )


def spread_of(graph: Graph, users: list[str]) -> float:
    """To 0.1%, on runs that no choice has seen."""
    job = ["simulate", "ic", graph.path, "--p", "weighted", "--precision", "0.1%", "--seed", 99]
    return float(ours(*job, "--from", ",".join(users), threads=2)["mean"])


def seeds(graph: Graph, subsim: Path, folder: Path) -> None:
    with (folder / "graph").open("w") as file:
        print(graph.edges.max() + 1, len(graph.edges), file=file)
        np.savetxt(file, graph.edges, fmt="%d")
    command = [subsim, "-gname=graph", f"-dir={folder}", f"-outpath={folder}"]
    reading = harness.run(*command, "-func=format", "-pdist=wc")
    job = ["seeds", "ic", graph.path, "-k", 50, "--epsilon", 0.01, "--p", "weighted"]
    figures: dict[str, list[float]] = collections.defaultdict(list)
    for seed in range(harness.REPEATS):
        time.sleep(1)  # SUBSIM takes its seed from the clock
        peer = harness.run_once([*command, "-func=im", "-seedsize=50", "-eps=0.01"])
        own = harness.run_once([harness.RESHARE, *job, "--seed", seed, "--threads", 1, "--json"])
        result = json.loads(own.output)
        theirs = max(folder.glob("seed/*"), key=os.path.getmtime).read_text().split()
        for name, value in {
            "choosing": result["run_s"],
            "peer choosing": float(re.findall(r"via R2: .*time: (\S+)", peer.output)[0]),
            "whole command": own.cpu_seconds,
            "peer whole command": reading.cpu_seconds + peer.cpu_seconds,
            "reshare": spread_of(graph, result["users"]),
            "greedy alone": spread_of(graph, result["greedy"]["users"]),
            "SUBSIM": spread_of(graph, theirs),
        }.items():
            figures[name].append(value)
    figures["degree"].append(spread_of(graph, result["degree"]["users"]))
    means = {name: statistics.fmean(values) for name, values in figures.items()}
    for part in "choosing", "whole command":
        ours_and_peers = means.pop(part), "SUBSIM", means.pop(f"peer {part}")
        harness.compare(f"{graph.name}, 50 seeds, {part}", *ours_and_peers)
    print("  spread:", ", ".join(f"{name} {mean:,.1f}" for name, mean in means.items()), flush=True)


def load(graph: Graph) -> None:
    program = Path(harness.RESHARE).parent / "bench" / "bench-edge_list_igraph"
    our_seconds, their_seconds = harness.run(program, graph.path).output.split()
    harness.compare(f"{graph.name}, loading", float(our_seconds), "igraph", float(their_seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="*", type=Path, help="edge lists with probabilities")
    parser.add_argument("--nodes", type=int, default=100_000, help="of the made graph; 0 for none")
    parser.add_argument("--subsim", type=Path, help="the SUBSIM program")
    arguments = parser.parse_args()
    top: list[object] = ["--from-top", 50]
    with tempfile.TemporaryDirectory() as name:
        graphs = [read_graph(path.name, path) for path in arguments.graphs]
        for graph in graphs:
            simulate(graph, "ic", None, top)
            if np.bincount(graph.edges[:, 1], graph.weights).max() < 1.001:
                simulate(graph, "lt", None, top)
        if arguments.nodes:
            graphs.append(preferential_attachment(arguments.nodes, Path(name)))
            for model, p in ("ic", None), ("ic", 0.01), ("ic", 0.1), ("lt", None):
                simulate(graphs[-1], model, p, top)
            simulate(graphs[-1], "ic", 0.01, ["--from", arguments.nodes // 2])
            load(graphs[-1])
        for graph in graphs if arguments.subsim else []:
            seeds(graph, arguments.subsim, Path(name))


if __name__ == "__main__":
    main()
