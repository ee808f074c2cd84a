"""Every feature through every interface, beside its baseline. `scripts/bench` builds what it needs and runs it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import askmark
import pyarrow

COMMAND = "target/release/askmark"
FEATURES = ["parse", "might_ask", "reply", "read_answers", "check", "batch"]
BASELINES = {
    "Rust": "pulldown-cmark",
    "Python": "Rust parse",
    "Node": "markdown-it",
    "Chromium": "markdown-it",
    "command": "cat",
}
SECONDS_EACH = 0.4
PROCESS_RUNS = 200

Row = tuple[str, str, dict[str, float]]


def inputs(history: str | None) -> dict[str, list[str]]:
    """Lists of messages. The small ones are repeated, so that a pass outlasts a coarse clock."""
    cases = {path.stem: path.read_text("utf-8") for path in sorted(Path("corpus").glob("*/*.md"))}
    menu = Path("examples/database.md").read_text("utf-8")
    prose = "The importer now reads each batch once, and the slow query is gone.\n\n- **Before:** four passes\n- **After:** one\n\n"
    code = "```rust\n" + "let row = reader.next()?;\n" * 40 + "```\n\n"
    made = {
        "short": ["Want me to commit this?"] * 1000,
        "typical": [prose * 10 + menu] * 1000,
        "1 MB": [prose * (1_000_000 // len(prose)) + menu],
        "CJK": [text for name, text in cases.items() if name[:3] in ("zh-", "ja-", "ko-")] * 25,
        "code-heavy": [code * 5 + menu] * 200,
        "question-dense": [menu * 50] * 50,
    }
    if history:
        made["history"] = [json.loads(line)["text"] for line in Path(history).read_bytes().splitlines()]
    return made


def seconds(items: Sequence[Any], work: Callable[[Any], object]) -> float:
    """The fastest of many passes."""
    passes: list[float] = []
    while len(passes) < 3 or sum(passes) < SECONDS_EACH:
        started = time.perf_counter()
        for item in items:
            work(item)
        passes.append(time.perf_counter() - started)
    return min(passes)


def in_python(messages: list[str]) -> dict[str, float]:
    asked = [questions for text in messages if (questions := askmark.parse(text).questions)]
    later = askmark.Answer(custom="later")
    return {
        "parse": seconds(messages, askmark.parse),
        "might_ask": seconds(messages, askmark.might_ask),
        "reply": seconds(asked, lambda questions: askmark.format_reply(questions, [later] * len(questions))),
        "read_answers": seconds(asked, lambda questions: askmark.read_answers(questions, "1A 2B")),
        "check": seconds(messages, askmark.check),
        "batch": seconds([pyarrow.array(messages)], lambda array: askmark.parse_batch(array, threads=1)),
    }


def as_process(message: str, path: Path) -> dict[str, float]:
    path.write_text(message, "utf-8")
    skips = json.dumps([None] * len(askmark.parse(message).questions))
    commands = {
        "baseline": ["cat"],
        "parse": [COMMAND, "parse", "--json"],
        "reply": [COMMAND, "reply", "--answers", skips],
        "read_answers": [COMMAND, "reply", "--typed", "1A 2B"],
        "check": [COMMAND, "check"],
    }
    fastest = dict.fromkeys(commands, float("inf"))
    # The commands take turns, so that a busy spell on the machine slows them all.
    for name, command in list(commands.items()) * PROCESS_RUNS:
        started = time.perf_counter()
        # Findings and a message with no question to answer both end with a status above 0.
        subprocess.run([*command, path], capture_output=True, check=False)
        fastest[name] = min(fastest[name], time.perf_counter() - started)
    return fastest


def rows(made: dict[str, list[str]], folder: Path) -> Iterator[Row]:
    (folder / "inputs.json").write_text(json.dumps(made))
    environment = {**os.environ, "ASKMARK_INPUTS": str(folder)}
    rust = subprocess.check_output(["cargo", "bench", "--quiet", "--bench", "features"], env=environment)
    for interface, name, times in map(json.loads, rust.splitlines()):
        yield interface, name, times
        yield "Python", name, {"baseline": times["parse"], **in_python(made[name])}
        if name != "history":
            yield "command", name, as_process(made[name][0], folder / "message.md")
    yield from map(
        json.loads,
        subprocess.check_output(["node", "scripts/bench.js", folder], cwd="bindings/js").splitlines(),
    )


def main() -> None:
    made = inputs(sys.argv[1] if len(sys.argv) > 1 else None)
    with tempfile.TemporaryDirectory() as folder:
        measured = sorted(rows(made, Path(folder)), key=lambda row: list(BASELINES).index(row[0]))
    print("Microseconds a message. In brackets, how many times faster than the baseline.\n")
    print(f"| interface | input | baseline | {' | '.join(FEATURES)} |\n{'|---' * (3 + len(FEATURES))}|")
    for interface, name, times in measured:
        scale = 1e6 / (1 if interface == "command" else len(made[name]))
        cells = [f"{BASELINES[interface]} {times['baseline'] * scale:.1f}"]
        for feature in FEATURES:
            has_ratio = feature in ("parse", "might_ask", "batch") and feature in times
            ratio = f" ({times['baseline'] / times[feature]:.1f}×)" if has_ratio else ""
            cells.append(f"{times[feature] * scale:.1f}{ratio}" if feature in times else "")
        print(f"| {interface} | {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
