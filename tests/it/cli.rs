use std::io::Write;
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::json;

use crate::support::{BINARY, askmark, run};

const MESSAGE: &str = include_str!("../../examples/database.md");

#[test]
fn parse_prints_the_questions_and_their_control() {
    let question = json!({
        "prompt": "Which database should we use?", "kind": "choice", "multi": false,
        "options": [
            {"key": "A", "marker": "A", "label": "Postgres", "description": "already runs in staging", "recommended": true},
            {"key": "B", "marker": "B", "label": "SQLite", "description": "one file, no server", "recommended": false}],
        "hidden": [{"marker": "C", "label": "Other (I'll explain)", "recommended": false}],
        "custom_key": "C", "pattern": "canonical", "span": [51, 197],
    });
    let expected = json!({
        "questions": [question], "control": [51, 197], "placement": "inline", "shape": "card",
        "title": "Which database should we use?", "status": "Fixer is asking you",
    });
    assert_eq!(askmark(&["parse", "--json", "--agent", "Fixer"], MESSAGE).json(), expected);
    assert_eq!(askmark(&["parse", "--json"], "Done.").json(), json!({"questions": []}));
}

#[test]
fn the_filter_is_turned_off_by_a_flag_or_by_the_environment() {
    let by_flag = askmark(&["parse", "--json", "--keep-other"], MESSAGE).json();
    let by_environment = run(Command::new(BINARY)
        .args(["parse", "--json"])
        .env("AMC_DISABLE_QW_OTHER_FILTER", "1")
        .write_stdin(MESSAGE))
    .json();
    assert_eq!((&by_flag["questions"][0]["options"][2]["key"], &by_flag), (&json!("C"), &by_environment));
}

#[test]
fn explain_gives_a_verdict_on_each_candidate() {
    let verdicts =
        askmark(&["parse", "--explain", "--json"], "Why? Because.\n\n```\nok?\n```\n\nShall I go on?").json();
    let expected = json!([
        {"line": 1, "text": "Why?", "reason": "the agent answers it"},
        {"line": 4, "text": "ok?", "reason": "it is in a code block"},
        {"line": 7, "text": "Shall I go on?", "pattern": "no_options"},
    ]);
    assert_eq!(verdicts["explain"], expected);
}

#[test]
fn utf16_with_a_byte_order_mark_reads_like_utf8() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = format!("\u{FEFF}{MESSAGE}").encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(askmark(&["parse", "--json"], bytes).out, askmark(&["parse", "--json"], MESSAGE).out);
    }
}

#[test]
fn bad_input_gets_one_line_and_status_2() {
    askmark(&["parse", "missing.md"], "").assert_refused("cannot read missing.md");
    askmark(&["parse"], b"\xFF\x00\x80").assert_refused("not text");
    askmark(&["parse"], vec![b'a'; (16 << 20) + 1]).assert_refused("16 MiB");
    askmark(&["reply", "--answers", "A"], MESSAGE).assert_refused("--answers must look like");
    askmark(&["reply", "--answers", r#"[{"pick":["A"]}]"#], MESSAGE).assert_refused("unknown field `pick`");
    askmark(&["reply", "--answers", r#"[{"picks":["C"]}]"#], MESSAGE).assert_refused("its keys are A, B");
    askmark(&["reply", "--answers", "[null,null]"], MESSAGE).assert_refused("one answer a question");
    askmark(&["reply", "--typed", "C"], MESSAGE).assert_refused("\"Other\" alone");
    askmark(&["reply", "--typed", "A"], "Done.").assert_refused("asks no question");
}

#[test]
fn a_message_never_reaches_a_terminal_as_control_codes() {
    let message = "Which \x1b[2J\u{9B}one\x7F?\nA. \x1b]0;x\x07Red\nB. Blue";
    let record = json!({"id": "\x1b", "text": message}).to_string();
    for (args, input) in [
        (&["parse", "--explain"][..], message),
        (&["parse", "--json"], message),
        (&["scan", "--json"], &record),
        (&["scan", "--waiting"], &record),
    ] {
        let out = run(Command::new(BINARY).args(args).env("NO_COLOR", "1").write_stdin(input)).out;
        assert!(out.contains("Which") && !out.contains(|c: char| c.is_control() && c != '\n'), "{out:?}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let record = json!({"id": 1, "text": MESSAGE}).to_string();
    for (args, input, status) in [
        (["parse", "-"], MESSAGE, 0),
        (["parse", "--json"], MESSAGE, 0),
        (["scan", "--json"], &record, 0),
        (["scan", "-"], &record, 0),
        (["check", "-"], "Which?\nA. Red\nB. Red", 1),
        (["check", "--json"], "Which?\nA. Red\nB. Red", 1),
    ] {
        let mut child = std::process::Command::new(BINARY)
            .args(args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(status), &b""[..]), "{args:?}");
    }
}

#[test]
fn explain_counts_lines_by_any_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let out = askmark(&["parse", "--explain"], ["Hello.", "", "Shall I go on?"].join(end)).out;
        assert!(out.contains("line 3: Shall I go on?"), "{out}");
    }
}
