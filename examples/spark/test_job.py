import json
import os
import subprocess
import sys
from pathlib import Path

import pyarrow
import pyarrow.parquet

HERE = Path(__file__).parent
BIN = Path(sys.executable).parent


def comparable(value):
    """Without empty fields, which JSON leaves out, and without spans, which the command counts in bytes."""
    if isinstance(value, dict):
        return {
            name: comparable(field)
            for name, field in value.items()
            if field not in (None, []) and name != "span"
        }
    return [comparable(item) for item in value] if isinstance(value, list) else value


def test_spark_gives_the_same_rows_as_scan(tmp_path):
    messages = [
        {"id": str(path), "text": path.read_text("utf-8")} for path in HERE.glob("../../corpus/*/*.md")
    ]
    messages.append({"id": "empty", "text": None})
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(messages), tmp_path / "in.parquet")
    local = [
        "--master",
        "local[2]",
        "--conf",
        "spark.driver.host=127.0.0.1",
        "--conf",
        "spark.ui.enabled=false",
    ]
    environment = {**os.environ, "SPARK_LOCAL_IP": "127.0.0.1", "PATH": f"{BIN}:{os.environ['PATH']}"}
    job = [BIN / "spark-submit", *local, HERE / "job.py", tmp_path / "in.parquet", tmp_path / "out"]
    subprocess.run(job, env=environment, cwd=tmp_path, check=True)

    lines = "".join(json.dumps(message) + "\n" for message in messages).encode()
    scanned = subprocess.run(
        [BIN / "askmark", "scan", "--json"], input=lines, capture_output=True, check=True
    )
    expected = {
        row["id"]: comparable(row["questions"]) for row in map(json.loads, scanned.stdout.splitlines())
    }
    found = {
        row["id"]: comparable(row["questions"])
        for row in pyarrow.parquet.read_table(tmp_path / "out").to_pylist()
    }
    assert len(expected) > 200
    assert found == expected
