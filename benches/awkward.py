"""Awkward messages at 100 KB, 1 MB and 10 MB, natively and in WebAssembly. Each cell should grow tenfold at most."""

import subprocess
import tempfile
import time
from pathlib import Path

MENU = "Which one?\nA. Red\nB. Blue\n\n"
# What opens the message, what is repeated, and what closes it.
SHAPES = {
    "questions": ("", MENU, ""),
    "options": ("Which one?\n", "- option\n", ""),
    "question marks": ("Why", "?", ""),
    "questions on one line": ("", "Why x? ", ""),
    "deep quotes": ("", "> ", MENU),
    "deep lists": ("", "- ", MENU),
    "one endless line": ("Which ", "word ", "?"),
    "one endless word": ("Which ", "a.b?c", "?"),
    "unclosed fence": (MENU + "```\n", "Which?\n", ""),
    "unclosed bold": ("Which one?\nA. x\nB. ", "**a ", ""),
    "unclosed brackets": ("Which one?\nA. x\nB. ", "[a (b ", ""),
    "wide table": ("Which one?\n\n| Option |\n|---|\n| A | x |\n| B ", "| y ", ""),
    "recommendations": (MENU, "I recommend it. ", ""),
    "clauses of advice": ("Which one? (a) x, (b) y", ", I recommend", ""),
    "letters": ("", "Here is an email:\n\n---\n\nDear Noor,\n\n" + MENU + "Best,\nAda\n\n", MENU),
    "closers": (MENU, "Want me to?\n\n", ""),
}
IN_NODE = """
import { parse } from "./bindings/js/dist/parse.js";
import { readFileSync } from "node:fs";
console.log(JSON.stringify(parse(readFileSync(process.argv[1], "utf8"))));
"""
COMMANDS = {
    "native": ["target/release/askmark", "parse", "--json"],
    "WebAssembly": ["node", "--input-type=module", "--eval", IN_NODE],
}


def cell(command: list[str], path: Path) -> str:
    started = time.perf_counter()
    result = subprocess.run(["time", "--format", "%M", *command, path], capture_output=True, check=True)
    return f"{time.perf_counter() - started:.2f} s, {int(result.stderr) // 1000} MB, out {len(result.stdout) // 1000} KB"


def main() -> None:
    print("| message | build | 100 KB | 1 MB | 10 MB |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, (opening, repeated, closing) in SHAPES.items():
            paths = [Path(folder) / str(size) for size in (10**5, 10**6, 10**7)]
            for path in paths:
                path.write_text(opening + repeated * (int(path.name) // len(repeated)) + closing)
            for build, command in COMMANDS.items():
                print(
                    f"| {name} | {build} | {' | '.join(cell(command, path) for path in paths)} |", flush=True
                )


if __name__ == "__main__":
    main()
