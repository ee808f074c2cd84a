use std::fs;
use std::io::{Seek, SeekFrom, Write};

use serde_json::{Value, json};

use crate::support::{Run, askmark, files};

fn rows(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn record(id: usize) -> String {
    json!({"id": id, "text": "Shall I go on?"}).to_string() + "\n"
}

fn fixture(name: &str) -> String {
    fs::read_to_string(format!("tests/transcripts/{name}")).unwrap()
}

#[test]
fn each_format_gives_what_the_person_saw_and_typed() {
    let mut page = String::new();
    for path in files("tests/transcripts", "").iter().filter(|path| path.is_file()) {
        let run = askmark(&["scan", "--json", "--strict", path.to_str().unwrap()], "");
        assert_eq!((run.status, &*run.err), (0, ""));
        page += &format!("{}\n", path.file_name().unwrap().display());
        for row in rows(&run) {
            let fields = ["format", "id", "conversation", "time", "tool", "state", "reply", "answers"]
                .map(|field| &row[field]);
            let fields: Vec<_> =
                fields.iter().filter(|value| !value.is_null()).map(ToString::to_string).collect();
            page += &format!("  {} {}\n", row["questions"][0]["prompt"], fields.join(" "));
        }
    }
    insta::assert_snapshot!(page);
}

#[test]
fn the_way_a_transcript_was_saved_changes_nothing() {
    for name in ["claude-code.jsonl", "chatgpt.json", "gemini.json", "specstory.md"] {
        let text = fixture(name);
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        gzip.write_all(text.as_bytes()).unwrap();
        let variants = [
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            format!("\u{FEFF}{}", text.trim_end()).into_bytes(),
            format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            gzip.finish().unwrap(),
            zstd::encode_all(text.as_bytes(), 1).unwrap(),
        ];
        let clean = askmark(&["scan", "--json"], text).out;
        for (index, variant) in variants.into_iter().enumerate() {
            assert_eq!(askmark(&["scan", "--json"], variant).out, clean, "{name}, variant {index}");
        }
    }
}

#[test]
fn an_array_reads_like_lines_and_the_field_can_be_named() {
    let lines = rows(&askmark(&["scan", "--json"], record(1) + &record(2)));
    let array = format!("[{},{}]", record(1).trim(), record(2).trim());
    assert_eq!(rows(&askmark(&["scan", "--json"], &*array)), lines);
    assert_eq!(rows(&askmark(&["scan", "--json", "--field", "body"], array.replace("text", "body"))), lines);
}

#[test]
fn a_bad_line_costs_only_itself() {
    let lone_surrogate = r#"{"id": 3, "text": "Shall I go on \ud83d and \\ud83d?"}"#;
    let input = [
        b"t\":\"cut\"}\n",
        record(1).as_bytes(),
        b"{\"id\": 2, \"te\n42\n\xFF\n",
        lone_surrogate.as_bytes(),
        b"\n{\"id\": 4, \"text\": \"Sh",
    ]
    .concat();
    let run = askmark(&["scan", "--json"], &*input);
    assert_eq!(
        rows(&run).iter().map(|row| &row["questions"][0]["prompt"]).collect::<Vec<_>>(),
        ["Shall I go on?", "Shall I go on \u{FFFD} and \\ud83d?"]
    );
    let lines: Vec<_> = run.err.lines().map(|line| line.split(':').nth(2).unwrap()).collect();
    assert_eq!((run.status, lines), (0, vec!["1", "3", "4", "5", "7"]));
    assert_eq!(askmark(&["scan", "--strict"], input).status, 2);
    assert_eq!(askmark(&["scan"], record(1) + &"{\n".repeat(500)).err.lines().count(), 21);
}

/// The number of rows, and the faults, which `--strict` must count.
fn outcome(input: impl Into<Vec<u8>>) -> (usize, String) {
    let run = askmark(&["scan", "--json", "--strict"], input);
    assert_eq!(run.status, if run.err.is_empty() { 0 } else { 2 }, "{}", run.err);
    (rows(&run).len(), run.err)
}

#[test]
fn a_second_format_in_one_stream_is_reported() {
    let logs =
        ["claude-code.jsonl", "codex.jsonl", "pi.jsonl", "copilot.jsonl", "plain.jsonl", "gemini-log.jsonl"];
    for (first, second) in logs.iter().flat_map(|first| logs.map(|second| (*first, second))) {
        let (_, faults) = outcome(fixture(first) + &fixture(second));
        assert_eq!(faults.is_empty(), first == second, "{first} then {second}: {faults}");
    }
}

#[test]
fn a_fault_in_an_array_costs_the_same_with_any_line_ends() {
    let good = record(1).trim().to_owned();
    for fault in ["{\"text\": \"a 5\" disk\"},", "stray"] {
        let array = format!("[\n{good},\n{fault}\n{good}\n]");
        for line_end in ["\n", "\r\n", "\r"] {
            let (rows, faults) = outcome(array.replace('\n', line_end));
            assert!(rows == 2 && faults.contains(":3: "), "{line_end:?}: {rows} rows, {faults}");
        }
    }
}

#[test]
fn a_broken_array_or_a_cut_file_keeps_its_whole_records_and_says_so() {
    let good = record(1).trim().to_owned();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(record(1).repeat(3).as_bytes()).unwrap();
    let gzip = gzip.finish().unwrap();
    let cases = [
        (format!("[\n{good},\n{{\"text\": \"a\",\n{good}\n]").into_bytes(), 1, "cannot be read to its end"),
        (format!("[\n{good},\n{{\"text\": \"a\"").into_bytes(), 1, "opens on line 3 is never closed"),
        (format!("[{good},").into_bytes(), 1, "the array is never closed"),
        (gzip[..gzip.len() - 4].to_vec(), 3, "cannot be read to its end"),
    ];
    for (input, count, cause) in cases {
        let (rows, faults) = outcome(input);
        assert!(rows == count && faults.contains(cause), "{rows} rows, {faults}");
    }
}

#[test]
fn joined_files_and_a_stray_brace_lose_no_record() {
    assert_eq!(outcome(format!("\u{FEFF}{}", record(1)).repeat(3)), (3, String::new()));
    let (rows, faults) = outcome(format!("{{\n{}{}", record(1), record(2)));
    assert!(rows == 2 && faults.contains(":1: "), "{rows} rows, {faults}");
}

#[test]
fn an_opencode_message_or_call_in_no_known_shape_is_reported() {
    let call = json!({"type": "tool", "tool": "question", "state": {}});
    for (message, cause) in [
        (json!({"parts": [{"type": "text", "text": "Shall I go on?"}]}), "missing field `info`"),
        (json!({"info": {"role": "assistant"}, "parts": [call]}), "`questions` is not a list"),
    ] {
        let (_, faults) = outcome(json!({"info": {"id": "ses_1"}, "messages": [message]}).to_string());
        assert!(faults.contains(cause), "{faults}");
    }
}

#[test]
fn a_tar_archive_is_named_and_not_read_as_one_of_its_files() {
    let header = format!("{:\0<257}{:\0<255}", "history.md", "ustar");
    let (rows, faults) = outcome(header + &fixture("specstory.md"));
    assert!(rows == 0 && faults.contains("tar archive"), "{rows} rows, {faults}");
}

#[test]
fn a_reply_may_be_a_number_and_any_other_value_is_reported() {
    let with_reply = |reply| json!({"text": "Which?\n1. Red\n2. Blue", "reply": reply}).to_string();
    let run = askmark(&["scan", "--json"], with_reply(json!(2.0)));
    assert_eq!(rows(&run)[0]["answers"], json!([{"picks": ["2"]}]));
    assert_eq!(outcome(with_reply(json!(null))), (1, String::new()));
    let (rows, faults) = outcome(with_reply(json!(["2"])));
    assert!(rows == 1 && faults.contains("reply is not text"), "{rows} rows, {faults}");
}

#[test]
fn a_message_may_hold_json_and_wrapped_json_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("message.md");
    for opening in ["Use this\n\n{\"port\": 80}", "Two came\n{\"a\": 1}\n{\"a\": 2}", "{{name}} is set."] {
        fs::write(&path, format!("{opening}\n\nWant me to deploy it?")).unwrap();
        let run = askmark(&["scan", "--json", path.to_str().unwrap()], "");
        assert_eq!((rows(&run).len(), &*run.err), (1, ""), "{opening}");
    }
    assert_eq!(outcome("Use this\n\n{\"port\": 80}\n\nWant me to deploy it?"), (1, String::new()));
    for wrapped in [format!("```json\n{}```", record(1)), format!("$ cd logs\n$ cat a\n{}", record(1))] {
        assert!(outcome(&*wrapped).1.contains("remove what stands around the JSON"), "{wrapped}");
    }
}

#[test]
fn only_the_agent_s_turns_ask_and_an_unknown_role_is_named() {
    let listed =
        |role| outcome(json!({"messages": [{"role": role, "content": "Shall I go on?"}]}).to_string());
    let plain = |role| outcome(json!({"role": role, "text": "Shall I go on?"}).to_string());
    for (role, count) in [("Assistant", 1), ("model", 1), ("USER", 0), ("tool", 0)] {
        assert_eq!([listed(role), plain(role)], [(count, String::new()), (count, String::new())], "{role}");
    }
    assert!(listed("narrator").1.contains("unknown role \"narrator\""));
}

#[test]
fn a_file_in_no_known_format_is_named() {
    for (input, cause) in [
        (&b"{\"body\": \"Ok?\"}"[..], "no record has the field \"text\""),
        (b"\x00\x01", "not text"),
        (b"{\n  \"a\": [", "broken"),
    ] {
        let run = askmark(&["scan"], input);
        assert!(
            run.status == 2
                && run.out.is_empty()
                && run.err.contains("not in a known transcript format")
                && run.err.contains(cause),
            "{}",
            run.err
        );
    }
    askmark(&["scan", "missing"], "").assert_refused("cannot read missing");
}

#[test]
fn a_long_line_is_read_and_one_over_the_limit_is_refused() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    writeln!(file, r#"{{"id": 1, "picture": "{}", "text": "Shall I go on?"}}"#, "x".repeat(50 << 20))
        .unwrap();
    file.seek(SeekFrom::Current(257 << 20)).unwrap();
    write!(file, "\n{}", record(3)).unwrap();
    let run = askmark(&["scan", "--json", file.path().to_str().unwrap()], "");
    assert_eq!(rows(&run).iter().map(|row| &row["id"]).collect::<Vec<_>>(), [1, 3]);
    assert!(run.err.contains(":2: the record is over the limit of 256 MiB"), "{}", run.err);
}

#[test]
fn the_order_is_the_same_with_any_number_of_threads() {
    let input: String = (0..30_000).map(record).collect();
    for threads in ["1", "2", "5"] {
        let rows = rows(&askmark(&["scan", "--json", "--threads", threads], &*input));
        assert!(rows.len() == 30_000 && rows.iter().zip(0..).all(|(row, id)| row["id"] == id));
    }
}

#[test]
#[cfg(unix)]
fn a_folder_counts_a_resumed_session_once_and_survives_a_loop() {
    let folder = tempfile::tempdir().unwrap();
    let session = fs::read_to_string("examples/transcripts/session.jsonl").unwrap();
    let reply = json!({"type": "user", "parentUuid": "u6", "uuid": "u7", "sessionId": "s1", "message": {"content": "yes"}});
    fs::write(folder.path().join("a.jsonl"), &session).unwrap();
    fs::write(folder.path().join("b.jsonl"), format!("{session}{reply}")).unwrap();
    fs::write(folder.path().join("c.csv"), "Ok?").unwrap();
    std::os::unix::fs::symlink(folder.path(), folder.path().join("loop")).unwrap();
    let scan = |flag| askmark(&["scan", flag, folder.path().to_str().unwrap()], "");

    let summary = scan("--summary-json").json();
    assert_eq!(["files", "problems", "asking", "typed"].map(|field| &summary[field]), [2, 1, 3, 3]);
    assert_eq!(summary["states"], json!({"waiting": 0, "answered": 3}));
    assert_eq!(
        (&summary["recommendation_taken"], &summary["typed_instead"]),
        (&json!({"count": 1, "of": 2}), &json!({"count": 0, "of": 2}))
    );
    assert_eq!(scan("--waiting").out, "");
    assert_eq!(scan("--hidden").out, "      1  Other (tell me where)\n");
    assert_eq!(rows(&scan("--json")).iter().filter(|row| row["duplicate"] == true).count(), 3);
}

#[test]
fn the_summary_fits_one_screen() {
    let out = askmark(&["scan", "tests/transcripts"], "").out;
    assert!(
        out.contains("that ask")
            && out.lines().count() < 24
            && out.lines().all(|line| line.chars().count() <= 80),
        "{out}"
    );
}
