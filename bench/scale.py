"""Times each command on generated data of FakeNewsNet's size, of a tenth, and of a hundredth.

    bench/scale.py [--sizes small tenth full] [--only inspect train]

The full size has 1.4 million shares and 58 million follows, and needs 20 GB of disk in TMPDIR
and 13 GB of memory. With --only, also name the jobs whose outputs are read, such as train.
"""

import argparse
import json
import mmap
import os
import tempfile
from pathlib import Path

from harness import RESHARE, Run, run_for_memory
from serve import serving

# Cascades grow with the population, so the smaller sizes need more than their part of the stories.
SIZES = {
    "small": "--users 4500 --stories 370 --lurkers 370000",
    "tenth": "--users 45000 --stories 1930 --lurkers 3650000",
    "full": "--users 480000 --stories 9400 --lurkers 38000000",
}

# Shell lines, run in a scratch folder. They write to /dev/null unless they name an output.
JOBS = {
    "convert": "reshare convert data",
    "convert from a pipe": "cat data/events.ndjson | reshare convert -",
    "inspect": "reshare inspect data --horizon 6h",
    "graph": "reshare graph data",
    "features": "reshare features data --horizon 6h -o rows.csv",
    "train": "reshare train data --horizon 6h -o model",
    "evaluate": "reshare evaluate data --horizon 6h",
    "replay": "reshare replay data --model model",
    "forecast": "reshare forecast data --model model",
    "next": "reshare next data --model model --story story1",
    "simulate": "reshare simulate ic data --from-top 10 --runs 100",
    "seeds": "reshare seeds ic data -k 10 --runs 100",
    "contain": "reshare contain ic data --from-top 10 -k 10 --runs 100",
    "fit": "reshare fit rows.csv --learner gbt --label shared --trees 100 -o table.model",
    "predict": "reshare predict rows.csv --model table.model",
    "text": "reshare text posts.txt",
    "news": "reshare news coherence data",
}


def run_line(line: str) -> Run:
    output = "" if " -o " in line else " -o /dev/null"
    line = line.replace("reshare ", '"$0" ') + output + " --quiet"
    return run_for_memory("sh", "-c", line, RESHARE)


def report(size: str, name: str, result: Run) -> None:
    print(
        f"{size:<6}{name:<20}{result.seconds:7.2f} s {result.cpu_seconds:7.2f} CPU s "
        f"{result.peak_megabytes:6.0f} MB",
        flush=True,
    )


def write_posts() -> None:
    with open("data/events.ndjson") as events, open("posts.txt", "w") as posts:
        for line in events:
            if line.startswith('{"type":"post"'):
                print(json.loads(line)["text"], file=posts)


def time_socket(size: str) -> None:
    """Until the last event is scored and on the disk. Memory is what the server then holds."""
    with serving(Path.cwd()) as server, open("data/events.ndjson", "rb") as events:
        with mmap.mmap(events.fileno(), 0, prot=mmap.PROT_READ) as mapped:
            with memoryview(mapped) as contents:
                seconds = server.send(contents)
        megabytes = server.metric("resident_bytes") / 2**20
    print(f"{size:<6}{'serve':<20}{seconds:7.2f} s {megabytes:20.0f} MB", flush=True)


def time_size(size: str, names: list[str]) -> None:
    recipe = f"reshare generate -o data --layout events --follows 6 {SIZES[size]}"
    report(size, "generate", run_line(recipe))
    for name in names:
        if name == "text":
            write_posts()
        if name == "serve":
            time_socket(size)
        else:
            report(size, name, run_line(JOBS[name]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = [*JOBS, "serve"]
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    arguments = parser.parse_args()
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            time_size(size, arguments.only)


if __name__ == "__main__":
    main()
