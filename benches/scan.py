"""`askmark scan` on each format: speed beside `jq -c .`, and peak memory.

scan.py MEGABYTES [FILE ...]

Each input is a file repeated up to that size: the given ones, or else the test fixtures.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import askmark

SCAN = ["target/release/askmark", "scan", "--json", "--threads"]
JQ = ["jq", "-c", "."]
FILES_A_MEGABYTE = 100
RUNS = 5


def build(sources: list[Path], size: int, folder: Path) -> Iterator[tuple[str, Path]]:
    """Lines stay lines, an array becomes one long line, and documents become files in a folder."""
    for source in sources:
        text, target = source.read_bytes(), folder / "input"
        if source.suffix == ".jsonl":
            repeat(text.rstrip() + b"\n", b"", size, target)
        elif text.startswith(b"["):
            repeat(json.dumps(json.loads(text))[1:-1].encode(), b",", size, target)
        else:
            target = folder / source.stem
            spread(text, source.suffix, min(size // len(text), size * FILES_A_MEGABYTE // 10**6), target)
        yield source.name, target
    line = json.dumps(
        {"id": 1, "text": Path("examples/database.md").read_text("utf-8") + "Some more words. " * 570}
    ).encode()
    repeat(line, b",", size, folder / "input")
    yield "one-line array", folder / "input"
    spread(line, ".jsonl", size // len(line), folder / "small")
    yield f"{size // len(line):,} small files", folder / "small"


def repeat(text: bytes, separator: bytes, size: int, target: Path) -> None:
    with target.open("wb") as file:
        file.write((b"[" if separator else b"") + text)
        file.writelines(separator + text for _ in range(size // len(text)))
        file.write(b"]" if separator else b"")


def spread(text: bytes, suffix: str, count: int, target: Path) -> None:
    target.mkdir()
    for number in range(count):
        (target / f"{number}{suffix}").write_bytes(text)


def run(command: list[str], path: Path) -> tuple[float, int]:
    """Seconds, and peak megabytes. GNU time starts the command, so that this process's memory does not count."""
    started = time.perf_counter()
    result = subprocess.run(
        ["time", "--format", "%M", *command, path],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=True,
    )
    return time.perf_counter() - started, int(result.stderr.split()[-1]) // 1000


def main() -> None:
    size = int(sys.argv[1]) * 10**6
    sources = [Path(name) for name in sys.argv[2:]] or sorted(Path("tests/transcripts").iterdir())
    warnings.simplefilter("ignore")
    print(
        "| input | MB/s, one thread | against jq | two threads | from Python, MB/s | peak MB |\n|---|--:|--:|--:|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, path in build(sources, size, Path(folder)):
            os.sync()
            # jq would hold a whole array in memory.
            commands = [[*SCAN, "1"], [*SCAN, "2"], *([JQ] if name.endswith(".jsonl") else [])]
            # The runs alternate, so that a busy spell on the machine slows them all.
            rounds = [[run(command, path) for command in commands] for _ in range(RUNS)]
            (one, _), (two, peak), *baseline = map(min, zip(*rounds, strict=True))
            jq = f"{baseline[0][0] / one:.1f}×" if baseline else ""
            started, rows = time.perf_counter(), askmark.scan(path, threads=1)
            sum(1 for _ in rows)
            megabytes, python = rows.totals["bytes"] / 1e6, time.perf_counter() - started
            print(
                f"| {name} | {megabytes / one:.0f} | {jq} | {one / two:.1f}× | {megabytes / python:.0f} | {peak} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
