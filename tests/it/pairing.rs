//! Which reply goes with which question, in logs that rewind, resume, fork and queue.

use std::collections::BTreeMap;
use std::fs;

use askmark::transcript::{ScanOptions, scan};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::logs::{MENU, OFFER, rows, scanned, with, write};
use crate::support::seeded;

const REFUSED: &str =
    "Error: The user doesn't want to proceed with this tool use. The tool use was rejected.";

/// A Claude Code record. The parent 0 is none.
fn record(kind: &str, id: u32, parent: u32, content: Value) -> Value {
    json!({"type": kind, "uuid": id.to_string(), "parentUuid": (parent > 0).then(|| parent.to_string()), "sessionId": "s",
        "timestamp": format!("2026-05-01T10:00:{id:02}Z"), "message": {"id": format!("m{id}"), "content": content}})
}

fn person(id: u32, parent: u32, text: &str) -> Value {
    record("user", id, parent, text.into())
}

fn agent(id: u32, parent: u32, text: &str) -> Value {
    record("assistant", id, parent, text.into())
}

fn tool_input() -> Value {
    json!({"questions": [{"id": "db", "question": "Which database?", "options": [{"label": "Postgres"}, {"label": "SQLite"}]}]})
}

fn call(id: u32) -> Value {
    let part =
        json!({"type": "tool_use", "id": id.to_string(), "name": "AskUserQuestion", "input": tool_input()});
    record("assistant", id, id - 1, part)
}

fn result(id: u32, call: u32, result: impl Into<Value>) -> Value {
    let part = json!({"type": "tool_result", "tool_use_id": call.to_string()});
    with(record("user", id, call, part), "toolUseResult", result)
}

fn codex(kind: &str, payload: Value) -> Value {
    json!({"timestamp": "2026-05-01T10:00:00Z", "type": kind, "payload": payload})
}

fn codex_says(role: &str, text: &str) -> Value {
    codex("response_item", json!({"type": "message", "role": role, "content": text}))
}

#[test]
fn after_a_rewind_the_last_reply_counts() {
    let start = [person(1, 0, "Go"), agent(2, 1, MENU), person(3, 2, "A"), agent(4, 3, OFFER)];
    let then = |rest: &[Value]| rows(&[&start, rest].concat());
    assert_eq!(then(&[person(5, 2, "B")]), ["Superseded", "Answered B"]);
    assert_eq!(then(&[person(5, 2, "B"), person(6, 2, "neither")]), ["Superseded", "Answered neither"]);
    assert_eq!(then(&[person(5, 0, "yes")]), ["Answered A", "Superseded"]);
    let command = person(5, 3, "<command-name>/model</command-name>");
    assert_eq!(then(&[command, person(6, 5, "yes")]), ["Answered A", "Superseded"]);
}

#[test]
fn a_return_to_a_branch_that_was_left_answers_only_what_waited_there() {
    let then = |last_said| {
        let first = [person(1, 0, "Go"), agent(2, 1, MENU), person(3, 2, "A"), agent(4, 3, last_said)];
        rows(&[&first[..], &[person(5, 2, "neither"), person(6, 4, "yes")]].concat())
    };
    assert_eq!(then("Done."), ["Answered neither"]);
    assert_eq!(then(OFFER), ["Answered neither", "Answered Y"]);
}

#[test]
fn a_tool_that_branches_off_an_old_record_is_no_rewind() {
    let hook = json!({"type": "progress", "uuid": "4", "parentUuid": "1"});
    let log = [person(1, 0, "Go"), agent(2, 1, MENU), result(3, 1, json!({})), hook, person(5, 4, "B")];
    assert_eq!(rows(&log), ["Answered B"]);
    let notice = person(4, 2, "<task-notification>done</task-notification>");
    assert_eq!(rows(&[person(1, 0, "Go"), agent(2, 1, MENU), person(3, 2, "B"), notice]), ["Answered B"]);
}

#[test]
fn pi_claude_ai_and_codex_rewind_too() {
    let pi = |id: &str, parent: &str, role, text| json!({"type": "message", "id": id, "parentId": parent, "message": {"role": role, "content": text}});
    let summary = json!({"type": "branch_summary", "id": "3", "parentId": "1"});
    let log =
        [pi("1", "0", "user", "Go"), pi("2", "1", "assistant", OFFER), summary, pi("4", "3", "user", "yes")];
    assert_eq!(rows(&log), ["Superseded"]);

    let turns = [("0", "human", "Go"), ("1", "assistant", MENU), ("2", "human", "A"), ("2", "human", "B")];
    let messages = turns.iter().zip(1..).map(|((parent, sender, text), id)| {
        json!({"uuid": id.to_string(), "parent_message_uuid": parent, "sender": sender, "text": text})
    });
    assert_eq!(rows(&[json!({"chat_messages": messages.collect::<Value>()})]), ["Answered B"]);

    let undo = |turns| codex("event_msg", json!({"type": "thread_rolled_back", "num_turns": turns}));
    let start = [("user", "Go"), ("assistant", MENU), ("user", "A"), ("assistant", OFFER)];
    let then = |rest: &[Value]| rows(&[&start.map(|(role, text)| codex_says(role, text)), rest].concat());
    assert_eq!(then(&[undo(1), codex_says("user", "B")]), ["Superseded", "Answered B"]);
    let picture = codex(
        "response_item",
        json!({"type": "message", "role": "user", "content": [{"type": "input_image"}]}),
    );
    assert_eq!(then(&[picture, undo(1), codex_says("user", "no")]), ["Answered A", "Answered N"]);
    assert_eq!(then(&[undo(9), codex_says("user", "B")]), ["Answered A", "Superseded"]);
}

#[test]
fn a_resumed_session_answers_under_its_new_id_and_another_session_does_not() {
    let then = |parent| {
        rows(&[person(1, 0, "Go"), agent(2, 1, MENU), with(person(3, parent, "B"), "sessionId", "t")])
    };
    assert_eq!([then(2), then(0), then(9)], [["Answered B"], ["Waiting"], ["Waiting"]]);
}

#[test]
fn a_record_that_was_written_twice_counts_once() {
    assert_eq!(rows(&[agent(2, 1, MENU), agent(2, 1, MENU)]), ["Waiting"]);
}

#[test]
fn a_codex_fork_is_a_copy_until_it_differs_and_a_sub_agent_s_is_unseen() {
    let history = [
        codex("session_meta", json!({"id": "old"})),
        codex_says("user", "Go"),
        codex_says("assistant", MENU),
    ];
    let fork = |source: Value| {
        let header = codex("session_meta", json!({"id": "new", "forked_from_id": "old", "source": source}));
        let at = |time: &'static str| move |record| with(record, "timestamp", time);
        let copied = [header].into_iter().chain(history.clone()).map(at("2026-06-01T10:00:00Z"));
        let own = [codex_says("user", "B"), codex_says("assistant", MENU)].map(at("2026-06-01T10:05:00Z"));
        copied.chain(own).collect::<Vec<_>>()
    };
    assert_eq!(
        rows(&[&history[..], &fork("cli".into())].concat()),
        ["Waiting", "Answered B (copy)", "Waiting"]
    );
    let mut unseen = fork(json!({"subagent": "review"}));
    assert_eq!(rows(&[&unseen, &history[..]].concat()), ["Waiting"]);
    assert_eq!(rows(&[&fork("cli".into()), &history[..]].concat())[2], "Waiting (copy)");
    // A session that was resumed has its header twice.
    unseen.insert(4, unseen[1].clone());
    assert_eq!(rows(&unseen), [""; 0]);
}

#[test]
fn a_codex_copy_is_known_past_a_damaged_line_and_a_second_header_makes_none() {
    let header = codex("session_meta", json!({"id": "s"}));
    let turn = |typed, time| {
        [codex_says("user", typed), codex_says("assistant", OFFER)]
            .map(|record| with(record, "timestamp", time))
    };
    let log = |turn: [Value; 2]| [header.clone()].into_iter().chain(turn).collect::<Vec<_>>();
    assert_eq!(rows(&[log(turn("Go", "1")), log(turn("[cut]", "1"))].concat())[1], "Waiting (copy)");
    assert_eq!(rows(&[log(turn("Go", "1")), log(turn("Go", "2"))].concat())[1], "Waiting");
}

#[test]
fn calls_that_overlap_each_get_their_result() {
    let answer = |id, call| result(id, call, json!({"answers": {"Which database?": "SQLite"}}));
    assert_eq!(
        rows(&[call(2), call(3), answer(4, 2), call(5), answer(6, 3), answer(7, 5)]),
        ["Answered B"; 3]
    );
}

#[test]
fn a_call_that_failed_takes_no_reply() {
    let answered = result(5, 4, json!({"answers": {"Which database?": "SQLite"}}));
    for fault in ["InputValidationError: too big", REFUSED] {
        let log = [call(2), result(3, 2, fault), call(4), answered.clone(), person(6, 5, "A")];
        assert_eq!(rows(&log), ["Superseded", "Answered B"]);
    }
    let item = |fields| codex("response_item", with(fields, "call_id", "c"));
    let log = [
        item(
            json!({"type": "function_call", "name": "request_user_input", "arguments": tool_input().to_string()}),
        ),
        item(
            json!({"type": "function_call_output", "output": "request_user_input is unavailable in Default mode"}),
        ),
        codex_says("user", "A"),
    ];
    assert_eq!(rows(&log), ["Superseded"]);
}

#[test]
fn a_call_with_no_answer_waits_for_the_person_s_words() {
    let said = |words| format!("{REFUSED} To tell you how to proceed, the user said:\n{words}");
    let then = |outcome: Value| rows(&[call(2), result(3, 2, outcome), person(4, 3, "SQLite")]);
    assert_eq!(then(json!({"answers": {}, "afkTimeoutMs": 60000})), ["Answered B"]);
    assert_eq!(then(said("The user wants to clarify these questions.").into()), ["Answered B"]);
    assert_eq!(then(said("MySQL\n\nNote: The user's next message may help.").into()), ["Answered MySQL"]);
    assert_eq!(
        rows(&[agent(2, 1, OFFER), result(3, 2, said("no, use pnpm")), person(4, 3, "yes")]),
        ["Answered Y"]
    );
}

#[test]
fn what_was_typed_before_a_question_does_not_answer_it() {
    let queue = |operation| json!({"type": "queue-operation", "operation": operation, "content": "yes"});
    let around =
        |middle: [Value; 3]| rows(&[&[person(1, 0, "Go")][..], &middle, &[person(3, 2, "yes")]].concat());
    assert_eq!(around([queue("enqueue"), agent(2, 1, OFFER), queue("dequeue")]), ["Superseded"]);
    assert_eq!(around([agent(2, 1, OFFER), queue("enqueue"), queue("dequeue")]), ["Answered Y"]);
    assert_eq!(around([queue("enqueue"), agent(2, 1, OFFER), queue("popAll")]), ["Answered Y"]);
    assert_eq!(around([queue("enqueue"), queue("remove"), agent(2, 1, OFFER)]), ["Answered Y"]);
    assert_eq!(around([queue("enqueue"), agent(2, 1, OFFER), queue("remove")]), ["Superseded"]);
    let first = [queue("enqueue"), queue("enqueue"), queue("dequeue"), person(1, 0, "yes")];
    assert_eq!(
        rows(&[&first[..], &[agent(2, 1, OFFER), queue("dequeue"), person(3, 2, "yes")]].concat()),
        ["Superseded"]
    );
}

#[test]
fn a_picture_or_a_path_is_a_reply_and_a_warning_is_not() {
    let picture = record("user", 3, 2, json!([{"type": "image"}]));
    assert_eq!(rows(&[agent(2, 1, OFFER), picture, person(4, 3, "no")]), ["Answered"]);
    let warning = codex_says("user", "Warning: apply_patch was requested via shell.");
    assert_eq!(rows(&[codex_says("assistant", OFFER), warning, codex_says("user", "no")]), ["Answered N"]);
    let turns = [("gemini", "Where should I save it?"), ("user", "/stats model"), ("user", "/srv/out")];
    let messages = turns.map(|(author, text)| json!({"type": author, "content": text}));
    assert_eq!(
        rows(&[json!({"sessionId": "g", "projectHash": "h", "messages": messages})]),
        ["Answered /srv/out"]
    );
}

#[test]
fn only_the_logs_of_claude_code_s_folder_are_read() {
    let home = tempfile::tempdir().unwrap();
    let project = home.path().join(".claude/projects/app");
    write(&project.join("s.jsonl"), &[agent(2, 1, MENU)]);
    write(&project.join("s/tool-results/t.json"), &[json!([{"text": OFFER}])]);
    write(&project.join("sessions-index.json"), &[json!({})]);
    fs::write(project.join("MEMORY.md"), OFFER).unwrap();
    for path in [home.path(), &project, &project.join("MEMORY.md")] {
        assert_eq!(scanned(path).0, ["Waiting"]);
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_unless_its_target_is_read_anyway() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("root");
    for file in ["v1/a.jsonl", ".git/annex/b.jsonl", "../outside/c.jsonl"] {
        write(&root.join(file), &[json!({"text": OFFER})]);
    }
    let links =
        [("v1", "latest"), ("v1/a.jsonl", "a.jsonl"), (".git/annex/b.jsonl", "b.jsonl"), ("../outside", "c")];
    links.iter().for_each(|(target, link)| std::os::unix::fs::symlink(target, root.join(link)).unwrap());
    assert_eq!(scanned(&root).1.files, 3);
}

proptest! {
    #![proptest_config(seeded(500))]

    /// The agent goes on from the end of any branch, and the person from any.
    #[test]
    fn every_question_has_a_row_with_the_last_reply_on_its_own_branch(turns in prop::collection::vec((0..4, any::<Index>()), 1..14)) {
        let (mut log, mut live, mut asked) = (vec![person(1, 0, "Go")], vec![None, None], 0);
        let (mut replies, mut ends) = (BTreeMap::new(), vec![1]);
        for ((kind, back), id) in turns.into_iter().zip(2..) {
            let parent = if kind == 3 { back.index(id as usize) as u32 } else { *back.get(&ends) };
            ends.retain(|&end| end != parent);
            ends.push(id);
            let question = live[parent as usize];
            log.push(match kind {
                0 => agent(id, parent, &format!("What is name {id}?")),
                1 => agent(id, parent, "Done."),
                _ => person(id, parent, &format!("reply {id}")),
            });
            replies.extend(question.filter(|_| kind > 1).map(|question: u32| (question.to_string(), format!("reply {id}"))));
            live.push([Some(id), question, None, None][kind as usize]);
            asked += usize::from(kind == 0);
        }
        let file = tempfile::NamedTempFile::new().unwrap();
        write(file.path(), &log);
        let rows: Vec<_> = scan([file.path()], ScanOptions { threads: 1, ..ScanOptions::default() }).unwrap().map(Result::unwrap).collect();
        prop_assert_eq!(rows.len(), asked);
        let paired = rows.into_iter().filter_map(|row| Some((row.id.as_str()?.to_owned(), row.reply?)));
        prop_assert_eq!(paired.collect::<BTreeMap<_, _>>(), replies, "{:#?}", log);
    }
}
