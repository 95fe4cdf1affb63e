"""Times two MPI ranks against one process, each on one thread, and measures a graph's memory.

    python bench/cluster.py speed     # needs mpirun and numpy
    python bench/cluster.py memory
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

import harness
from harness import RESHARE

MPIRUN = ["mpirun", "--allow-run-as-root", "-n", 2]


def write_graph(path: Path, nodes: int, edges: int) -> Path:
    """Ten-digit ids. Followers are uniform, and a few followees have most of them."""
    random = np.random.default_rng(1)
    ends = np.stack([nodes * random.random(edges) ** 3, np.arange(edges) % nodes], axis=1)
    with path.open("w") as file:
        for part in np.array_split(ends.astype(np.int64) + 10**9, edges // 10**6 + 1):
            file.write("%d %d\n" * len(part) % tuple(part.ravel().tolist()))
    return path


def write_table(path: Path) -> Path:
    random = np.random.default_rng(1)
    x = random.standard_normal((50_000, 30))
    delay = random.exponential(size=len(x)) / np.exp(x[:, :5].sum(axis=1) / 2)
    header = ",".join([f"x{i}" for i in range(30)] + ["time", "event"])
    np.savetxt(path, np.column_stack([x, np.minimum(delay, 1), delay < 1]), "%.4g", ",",
               header=header, comments="")
    return path


def speed(folder: Path) -> None:
    """Prints the rows of the table in docs/cluster.md. Each job runs once each way."""
    graph = write_graph(folder / "edges.txt", 50_000, 500_000)
    table = write_table(folder / "table.csv")
    data = folder / "data"
    harness.run_once([RESHARE, "generate", "-o", data, "--layout", "events", "--users", 600,
                      "--stories", 240, "--quiet"])
    jobs = {
        "simulate ic GRAPH --from-top 50 --runs 60000": graph,
        "seeds ic GRAPH -k 50 --epsilon 0.0001 --runs 35000": graph,
        "fit TABLE --time time --event event --trees 2000 --min-leaf 100": table,
        "evaluate DATA --split rows": data,
        "evaluate DATA --ablate --trees 100": data,
    }
    for job, source in jobs.items():
        words = [source if word in ("GRAPH", "TABLE", "DATA") else word for word in job.split()]
        command = [RESHARE, *words, "--threads", 1, "--quiet", "-o"]
        one = harness.run_once([*command, folder / "1"]).seconds
        two = harness.run_once([*MPIRUN, *command, folder / "2"]).seconds
        assert (folder / "1").read_bytes() == (folder / "2").read_bytes()
        print(f"| `{job}` | {one:.1f} s | {two:.1f} s | {one / two:.2f}x |", flush=True)


def memory(folder: Path) -> None:
    """Solves for the bytes of an edge and of a user from graphs of three shapes."""
    shapes = [(125_000, 2_000_000), (125_000, 8_000_000), (1_000_000, 8_000_000)]
    graphs = [write_graph(folder / f"{i}.txt", *shape) for i, shape in enumerate(shapes)]
    jobs = [["simulate", "ic", "--from-top", "5", "--runs", "4"],
            ["simulate", "lt", "--from-top", "5", "--runs", "4"],
            ["seeds", "ic", "-k", "5", "--epsilon", "0.2", "--runs", "4"]]
    for job in jobs:
        command = [RESHARE, *job, "--threads", 2, "--quiet"]
        peaks = [harness.run_for_memory(*command, graph).peak_megabytes * 2**20
                 for graph in graphs]
        user, edge, _ = np.linalg.solve([[*shape, 1] for shape in shapes], peaks)
        print(f"{job[0]} {job[1]}: {edge:.1f} bytes an edge, {user:.0f} a user")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        {"speed": speed, "memory": memory}[sys.argv[1]](Path(name))
