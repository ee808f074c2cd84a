import doctest
import json
import runpy
import subprocess
import sys
from pathlib import Path

import askmark
import polars
import pyarrow
import pytest

ROOT = Path(__file__).parents[3]
CASES = sorted(ROOT.glob("corpus/*/*.md"))
TEXTS = [path.read_text("utf-8") for path in CASES]
MENU = "**Which color?**\n\nA. Red\nB. Blue (recommended)\nC. Other"
COMMAND = Path(sys.executable).parent / "askmark"


def without_empty(value):
    if isinstance(value, dict):
        return {name: without_empty(field) for name, field in value.items() if field not in (None, [])}
    return [without_empty(item) for item in value] if isinstance(value, list | tuple) else value


def test_every_corpus_case_gives_the_same_result_as_in_rust():
    output = subprocess.run([COMMAND, "scan", "--json", *CASES], capture_output=True, check=True).stdout
    rust = {row["id"]: row["questions"] for row in map(json.loads, output.splitlines())}
    assert len(rust) > 200
    for path, text in zip(CASES, TEXTS, strict=True):
        questions = askmark.parse(text).to_dict()["questions"]
        for question in questions:
            question["span"] = [len(text[:offset].encode()) for offset in question["span"]]
        assert questions == rust.get(str(path), []), path
        assert askmark.might_ask(text) or not questions


@pytest.mark.parametrize("opening", ["👩‍💻 done", "完了しました", "cut \ud83d", "\ud83d\ude42"])
def test_offsets_index_the_string(opening):
    message = f"{opening}\n\n{MENU}\n\n🙂 bye"
    assert message[slice(*askmark.parse(message).control)] == MENU


def test_the_readme_s_example():
    assert doctest.testfile(str(ROOT / "bindings/python/README.md"), module_relative=False) == (0, 6)


def test_results_are_readable_and_their_dict_form_goes_back_in():
    question = askmark.parse(MENU).questions[0]
    assert repr(question.options[1]) == "QuestionOption(key='B', marker='B', label='Blue', recommended=True)"
    assert (question.kind, question.number, question.hidden[0].label) == ("choice", None, "Other")
    saved = json.loads(json.dumps(question.to_dict()))
    assert askmark.format_reply([saved], [{"picks": ["A"]}]) == askmark.format_reply(
        [question], [askmark.Answer(["A"])]
    )
    assert askmark.read_answers([question], "C", saw="keys").needs_text == [0]


def test_errors_are_exceptions():
    questions = askmark.parse(MENU).questions
    with pytest.raises(askmark.AskmarkError, match="keys are A, B"):
        askmark.format_reply(questions, [askmark.Answer(["Z"])])
    with pytest.raises(askmark.AskmarkError, match="16 MiB"):
        askmark.parse("a" * (17 << 20))
    with pytest.raises(askmark.AskmarkError, match="max_option"):
        askmark.hint({"max_option": 3})
    with pytest.raises(TypeError):
        askmark.parse(b"Go?")
    with pytest.raises(FileNotFoundError):
        askmark.scan("missing")


def test_the_check_and_the_hint():
    assert askmark.check(MENU) == []
    findings = askmark.check({"questions": [{"question": "Which?", "options": [{"label": "One"}]}]})
    assert [str(finding)[:14] for finding in findings] == ["error[options]"]
    assert "two to four options" in askmark.hint("abcd")


def test_scan_is_lazy_and_reports_what_it_cannot_read(tmp_path):
    path = tmp_path / "messages.jsonl"
    path.write_text((json.dumps({"id": 1, "text": MENU, "reply": "A"}) + "\n") * 50_000 + "{cut")
    rows = askmark.scan(path, threads=1)
    assert next(rows).answers == [askmark.Answer(["A"])]
    assert rows.totals["agent_texts"] < 50_000
    with pytest.warns(UserWarning, match=":50001: "):
        assert sum(1 for _ in rows) == 49_999
    with pytest.raises(askmark.AskmarkError):
        list(askmark.scan(path, strict=True))


@pytest.mark.parametrize(
    "wrap",
    [
        list,
        pyarrow.array,
        lambda texts: pyarrow.array(["skipped", *texts], pyarrow.large_string())[1:],
        lambda texts: pyarrow.chunked_array([texts[:7], texts[7:]]),
        polars.Series,
    ],
)
def test_a_batch_gives_what_parse_gives_and_keeps_nulls(wrap):
    texts = [*TEXTS, None]
    expected = [text and askmark.parse(text).to_dict() for text in texts]
    for threads in (0, 1):
        results = askmark.parse_batch(wrap(texts), threads=threads)
        results.validate(full=True)
        assert without_empty(results.to_pylist()) == without_empty(expected)


def test_a_batch_has_one_type_and_takes_only_strings():
    assert (
        askmark.parse_batch([]).type
        == askmark.parse_batch(pyarrow.array([None])).type
        == askmark.parse_batch([MENU]).type
    )
    with pytest.raises(TypeError, match="not strings"):
        askmark.parse_batch(pyarrow.array([1]))
    with pytest.raises(TypeError):
        askmark.parse_batch(MENU)


def test_the_manual_s_example(tmp_path):
    example = tmp_path / "example.py"
    example.write_text((ROOT / "docs/python.md").read_text("utf-8").split("```python")[1].split("```")[0])
    runpy.run_path(str(example))


def test_a_string_is_no_list_of_picks():
    questions = askmark.parse("Which?\n1. Red\n2. Blue").questions
    with pytest.raises(askmark.AskmarkError, match="expected a sequence"):
        askmark.format_reply(questions, [{"picks": "12"}])


def test_check_takes_only_text_or_a_dict():
    with pytest.raises(askmark.AskmarkError, match="bad question"):
        askmark.check(None)


def test_a_batch_row_can_be_passed_back():
    [row] = askmark.parse_batch(["Which?\nA. Red\nB. Blue\nC. Other"]).to_pylist()
    assert askmark.format_reply(row["questions"], [{"picks": ["A"]}]).endswith("- Red")


@pytest.mark.parametrize("texts", [[], [None, None], ["Done.", None, "Shall I go on?", "Done."]])
def test_a_column_reads_as_its_list_does(texts):
    encoded = pyarrow.array(texts, pyarrow.string()).dictionary_encode()
    for column in [polars.Series(texts), polars.Series(texts, dtype=polars.Categorical), encoded]:
        assert askmark.parse_batch(column) == askmark.parse_batch(texts)
