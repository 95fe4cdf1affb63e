"""What the benchmarks share: finding the program, timing it, and printing ratios."""

import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence, TypeVar

BUILT = Path(__file__).resolve().parent.parent / "build" / "reshare"
RESHARE = os.environ.get("RESHARE", str(BUILT))
REPEATS = int(os.environ.get("REPEATS", "3"))

Result = TypeVar("Result")


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    output: str


def run_once(command: Sequence[object]) -> Run:
    """Runs a command that must succeed."""
    words = [str(word) for word in command]
    start = time.perf_counter()
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - start
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, words)
    return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)


def run_for_memory(*command: object) -> Run:
    """One run under GNU time. A direct child's peak is never below this script's own size."""
    with tempfile.NamedTemporaryFile("r") as peak:
        result = run_once(["time", "--format=%M", "--output", peak.name, *command])
        result.peak_megabytes = int(peak.read()) / 1024
    return result


def run(*command: object) -> Run:
    """The fastest of REPEATS runs of a command."""
    return min((run_once(command) for _ in range(REPEATS)), key=lambda result: result.seconds)


def reshare(*arguments: object) -> Run:
    return run(RESHARE, *arguments, "--quiet")


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    """The seconds of the fastest of REPEATS calls, and what that call returned."""

    def once() -> tuple[float, Result]:
        start = time.perf_counter()
        result = work()
        return time.perf_counter() - start, result

    return min((once() for _ in range(REPEATS)), key=lambda pair: pair[0])


def compare(job: str, our_seconds: float, peer: str, peer_seconds: float) -> None:
    ratio = peer_seconds / our_seconds
    print(f"{job}: reshare {our_seconds:.4g} s, {peer} {peer_seconds:.4g} s, {ratio:.1f}x")
