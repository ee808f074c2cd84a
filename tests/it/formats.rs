//! What each tool writes into its logs that no person typed, or that hides a question.

use serde_json::{Value, json};

use crate::logs::{MENU, OFFER, rows, scanned, with};

fn gemini(records: &[Value]) -> Vec<String> {
    rows(&[&[json!({"sessionId": "g", "projectHash": "h"})], records].concat())
}

fn gemini_says(id: &str, author: &str, content: impl Into<Value>) -> Value {
    json!({"id": id, "type": author, "content": content.into()})
}

#[test]
fn gemini_s_own_user_turns_and_a_cancelled_prompt_are_no_reply() {
    let (menu, reply) =
        (gemini_says("1", "gemini", MENU), gemini_says("3", "user", json!(["B", "<hook_context>x"])));
    let editor = gemini_says("2", "user", "Here is the user's editor context as JSON.");
    assert_eq!(gemini(&[menu.clone(), editor, reply.clone()]), ["Answered B"]);
    for cancel in [json!({"$patch": {"removeIds": ["2"]}}), json!({"$set": {"messages": [menu]}})] {
        assert_eq!(
            gemini(&[menu.clone(), gemini_says("2", "user", "A"), cancel, reply.clone()]),
            ["Answered B"]
        );
    }
}

#[test]
fn gemini_s_compression_loses_no_question_and_repeats_none() {
    let old = [("1", "gemini", MENU), ("2", "user", "B"), ("3", "gemini", OFFER)];
    let new = [("4", "user", "<state_snapshot>"), ("5", "gemini", OFFER)];
    let messages = |turns: &[(&str, &str, &str)]| -> Vec<_> {
        turns.iter().map(|&(id, author, text)| gemini_says(id, author, text)).collect()
    };
    let set = json!({"$set": {"messages": messages(&new)}});
    let patch = [messages(&new), vec![json!({"$patch": {"removeIds": ["1", "2", "3"]}})]].concat();
    for rewrite in [vec![set.clone()], patch] {
        let log = [messages(&old), rewrite, vec![set.clone(), gemini_says("6", "user", "no")]].concat();
        assert_eq!(gemini(&log), ["Answered B", "Answered N"]);
    }
    let replaced = json!({"$set": {"messages": [gemini_says("4", "gemini", "What is its name?")]}});
    assert_eq!(gemini(&[messages(&old), vec![replaced]].concat()), ["Waiting"]);
}

#[test]
fn gemini_s_repeats_may_differ_from_what_was_seen_and_can_be_rewound_to() {
    let turns = [
        ("1", "gemini", MENU),
        ("2", "user", "A"),
        ("3", "gemini", OFFER),
        ("4", "user", "<scratchpad></scratchpad><state_snapshot>"),
        ("5", "user", "A, with a file's text"),
        ("6", "gemini", "Want me to deploy it?<!-- -->"),
    ];
    let log = turns.map(|(id, author, text)| gemini_says(id, author, text));
    let rewrite = json!({"$patch": {"removeIds": ["1", "2", "3"]}});
    let then = |rest: &[Value]| gemini(&[&log[..], std::slice::from_ref(&rewrite), rest].concat());
    assert_eq!(then(&[gemini_says("7", "user", "yes")]), ["Answered A", "Answered Y"]);
    assert_eq!(then(&[json!({"$rewindTo": "5"}), gemini_says("7", "user", "B")]), ["Answered B"]);
}

#[test]
fn a_gemini_call_finds_its_own_response() {
    let response = |id, output| json!({"functionResponse": {"id": id, "response": {"output": output}}});
    let call = json!({"id": "ask", "name": "ask_user", "args": {"questions": [{"question": "Ship?", "type": "yesno"}]},
        "result": [response("read", "text"), response("ask", r#"{"answers": {"0": "No"}}"#)]});
    assert_eq!(gemini(&[with(gemini_says("1", "gemini", ""), "toolCalls", [call])]), ["Answered N"]);
}

fn copilot(kind: &str, data: Value) -> Value {
    json!({"type": kind, "data": with(data, "toolCallId", "c")})
}

#[test]
fn copilot_s_form_is_read_and_nobody_answers_on_autopilot() {
    let form = json!({"message": "How many?", "requestedSchema": {"properties": {"cores": {"type": "string", "enum": ["4", "1", "2"]}}}});
    let then = |rest: &[Value]| {
        let ask = copilot("tool.execution_start", json!({"toolName": "ask_user", "arguments": form}));
        rows(&[&[copilot("session.start", json!({})), ask], rest].concat())
    };
    let ended = |words| {
        copilot("tool.execution_complete", json!({"result": {"content": format!("User responded: {words}")}}))
    };
    let recorded = copilot("human_response.recorded", json!({"response": {"content": {"cores": "1"}}}));
    assert_eq!(then(&[recorded, ended("cores=1")]), ["Answered B"]);
    assert_eq!(then(&[ended("1")]), ["Answered B"]);
    assert_eq!(
        then(&[ended("The user is not available to respond and will review your work later.")]),
        ["Waiting"]
    );
}

#[test]
fn copilot_s_skills_and_sub_agents_neither_ask_nor_answer() {
    let says = |kind, text| copilot(kind, json!({"content": text}));
    let log = [
        says("assistant.message", MENU),
        copilot("user.message", json!({"content": "A", "source": "skill-pdf"})),
        with(says("user.message", "A"), "agentId", "helper"),
        with(says("assistant.message", OFFER), "agentId", "helper"),
        copilot("user.message", json!({"content": "B", "source": "command-1"})),
    ];
    assert_eq!(rows(&log), ["Answered B"]);
}

#[test]
fn claude_ai_s_widget_is_a_question() {
    let question = |text| json!({"question": text, "type": "multi_select", "options": ["Small", "Large"]});
    let widget = json!({"type": "tool_use", "name": "ask_user_input_v0", "input": {"questions": [question("Disk?"), question("Memory?")]}});
    let then = |reply| {
        let messages =
            json!([{"sender": "assistant", "content": [widget]}, {"sender": "human", "text": reply}]);
        rows(&[json!({"chat_messages": messages})])
    };
    assert_eq!(then("Q: Disk?\nA: [No preference]\n\nQ: Memory?\nA: Large"), ["Answered B"]);
    assert_eq!(then("Q: Disk?\nA: Small\n\nQ: Memory?\nA: 2 GB"), ["Answered A 2 GB"]);
    assert_eq!(then("Q: Disk? (Select all that apply)\nA: Small, Large"), ["Answered A B"]);
    assert_eq!(then(""), ["Answered"]);
}

#[test]
fn chatgpt_s_entities_keep_their_names() {
    let node = |parent: &str, role, text: &str| json!({"parent": parent, "message": {"author": {"role": role}, "content": {"content_type": "text", "parts": [text]}}});
    let menu = "Which city?\nA. Oslo\nB. \u{E200}entity\u{E202}[\"city\",\"Rome\",\"Italy\"]\u{E201}";
    let mapping = json!({"1": node("0", "assistant", menu), "2": node("1", "user", "Rome")});
    assert_eq!(rows(&[json!({"current_node": "2", "mapping": mapping})]), ["Answered B"]);
}

#[test]
fn opencode_s_flat_messages_are_read_and_a_call_that_was_cut_off_is_passed_over() {
    let call = |state| json!({"type": "tool", "id": "c", "name": "question", "state": state});
    let input =
        json!({"questions": [{"question": "Which?", "options": [{"label": "Red"}, {"label": "Blue"}]}]});
    let messages = json!([
        {"type": "assistant", "content": [{"type": "text", "text": MENU}, call(json!({"status": "error", "input": {}}))]},
        {"type": "synthetic", "text": "A"},
        {"type": "user", "text": "B"},
        {"type": "assistant", "content": [call(json!({"input": input, "metadata": {"answers": [["Red"]]}}))]},
    ]);
    assert_eq!(rows(&[json!({"info": {"id": "ses_1"}, "messages": messages})]), ["Answered B", "Answered A"]);
}

#[test]
fn pi_s_skill_is_no_part_of_the_reply() {
    let says =
        |role, text| json!({"type": "message", "parentId": null, "message": {"role": role, "content": text}});
    assert_eq!(
        rows(&[says("assistant", MENU), says("user", "<skill name=\"db\">A</skill>\n\nB")]),
        ["Answered B"]
    );
}

#[test]
fn specstory_counts_each_reply_and_pairs_none_across_a_question_tool() {
    let turns = [
        ("Agent", OFFER),
        ("User", "This session is being continued from a previous conversation."),
        ("User", "yes"),
        ("Agent", "Shall I keep the table?"),
        ("Agent", "<tool-use data-tool-name=\"AskUserQuestion\">**Answer:** Drop</tool-use>"),
        ("User", "yes"),
    ];
    let file = tempfile::Builder::new().suffix(".md").tempfile().unwrap();
    let turns = turns.map(|(role, text)| format!("_**{role} (2026-05-06 10:00Z)**_\n\n{text}\n\n"));
    std::fs::write(&file, turns.concat()).unwrap();
    let (rows, totals) = scanned(file.path());
    assert_eq!((rows, totals.typed), (vec!["Answered Y".to_owned(), "Superseded".to_owned()], 2));
}

#[test]
fn codex_s_history_of_prompts_asks_nothing() {
    let prompt = json!({"session_id": "s", "ts": 1, "text": OFFER});
    assert!(rows(std::slice::from_ref(&prompt)).is_empty());
    assert_eq!(rows(&[with(prompt, "role", "assistant")]), ["Waiting"]);
}

#[test]
fn a_dataset_s_reasoning_and_tool_traffic_neither_ask_nor_answer() {
    let says = |role, text: &str| json!({"role": role, "content": text});
    let unseen = [
        says("assistant", &format!("{OFFER}\n</think>\n\nDone.")),
        says("assistant", &format!("<think>\n{OFFER}")),
        says("assistant", &format!("<thinking>\n{OFFER}\n</thinking>")),
        says("user", "<tool_response>A</tool_response>"),
        json!({"type": "reasoning", "content": OFFER}),
        json!({"type": "function_call_output", "output": "A"}),
    ];
    for turn in unseen {
        let messages = [says("assistant", MENU), turn, says("user", "B")];
        assert_eq!(rows(&[json!({"messages": messages})]), ["Answered B"], "{}", messages[1]);
    }
    let mentions = [
        "Shall I strip `<think>` and `</think>`\ntags?",
        "<think> tags are in the logs. Shall I strip them?",
        "Shall I strip this?\n```\n</think>\n```",
    ];
    for text in mentions {
        assert_eq!(rows(&[json!({"messages": [says("assistant", text)]})]), ["Waiting"], "{text}");
    }
}
