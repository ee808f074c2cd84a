use askmark::tools::{Call, Tool};
use askmark::{Kind, Question, ReplyOptions, format_reply, plain_text};
use serde_json::json;

use crate::support::{answer, askmark, choice, questions};

const MESSAGE: &str = "1. Which color?\n   A. Red, bright — warm\n   B. Blue (recommended)\n2. Which sizes? (pick any)\n   A. Small, thin\n   B. Large\n3. Shall I go on?";
const TOOLS: [Tool; 5] = [Tool::Claude, Tool::Codex, Tool::Gemini, Tool::Mcp, Tool::Opencode];

#[test]
fn answers_survive_each_tool() {
    for tool in TOOLS {
        let call = Call::export(tool, &questions(MESSAGE)).unwrap();
        for answers in [
            [answer("A", ""), answer("A B", "and huge"), answer("Y", "")],
            [answer("", "teal, or so"), answer("", ""), answer("N", "")],
        ] {
            assert_eq!(
                call.read_result(&call.write_result(&answers).unwrap()).unwrap().answers,
                answers,
                "{tool:?}"
            );
        }
    }
}

#[test]
fn an_export_is_known_and_read_as_its_tool_s() {
    for tool in TOOLS {
        let input = Call::export(tool, &questions(MESSAGE)).unwrap().input;
        assert_eq!(Tool::of(&input), Some(tool));
        let read = Call::import(tool, input).unwrap().questions;
        let recommended: Vec<_> =
            read[0].options.iter().filter(|option| option.recommended).map(|option| &*option.label).collect();
        assert_eq!(
            (read.len(), &*read[0].prompt, recommended),
            (3, "Which color?", vec!["Blue"]),
            "{tool:?}"
        );
    }
}

#[test]
fn each_tool_gets_its_own_schema() {
    let input = |tool| {
        Call::export(tool, &questions("Which color?\nA. Red — warm\nB. Blue (recommended)")).unwrap().input
    };
    let (red, blue) = (
        json!({"label": "Red", "description": "warm"}),
        json!({"label": "Blue (Recommended)", "description": ""}),
    );
    assert_eq!(
        input(Tool::Claude)["questions"][0],
        json!({"question": "Which color?", "header": "Question 1", "options": [red, blue], "multiSelect": false})
    );
    assert_eq!(
        input(Tool::Codex)["questions"][0],
        json!({"question": "Which color?", "header": "Question 1", "options": [blue, red], "id": "question_1"})
    );
    assert_eq!(input(Tool::Gemini)["questions"][0]["type"], "choice");
    assert_eq!(
        input(Tool::Mcp)["requestedSchema"]["properties"]["question_1"]["oneOf"][0],
        json!({"const": "Red", "title": "Red — warm"})
    );
}

#[test]
fn what_a_tool_cannot_hold_is_reported() {
    let too_much = [choice("Which?", &["a", "b", "c", "d", "e"]), Question::open("Why?")];
    let error = Call::export(Tool::Claude, &too_much).unwrap_err().to_string();
    assert!(error.contains("question 1 has 5 options") && error.contains("question 2 is open"), "{error}");
    let error = Call::export(Tool::Claude, &vec![Question::yes_no("Go?"); 3]).unwrap_err().to_string();
    assert!(
        error.contains("question 2 has the text") && error.contains("question 3 has the text"),
        "{error}"
    );
    let run = askmark(&["parse", "--to", "codex"], MESSAGE);
    assert!(run.status == 0 && run.err.contains("question 2 allows several picks"), "{}", run.err);
    askmark(&["parse", "--to", "claude"], "What is its name?").assert_refused("question 1 is open");
}

#[test]
fn a_joined_answer_that_reads_two_ways_picks_nothing() {
    let call =
        Call::export(Tool::Claude, &[Question { multi: true, ..choice("Which?", &["a", "b", "a, b"]) }])
            .unwrap();
    assert!(call.read_result(&json!({"answers": {"Which?": "a, b"}})).unwrap().answers[0].picks.is_empty());
}

#[test]
fn a_result_with_both_yes_and_no_picks_neither() {
    let call = Call::export(Tool::Opencode, &[Question::yes_no("Commit?")]).unwrap();
    let reading = call.read_result(&json!({"answers": [["Yes", "No"]]})).unwrap();
    assert_eq!(reading.answers, [answer("", "Yes\nNo")]);
}

#[test]
fn an_mcp_form_keeps_its_values_and_types() {
    let fields = json!({
        "region": {"type": "string", "enum": ["eu", "us"], "enumNames": ["Europe", "America"], "default": "us"},
        "count": {"type": "integer", "title": "How many?"},
    });
    let form = json!({"params": {"message": "Set it up", "requestedSchema": {"properties": fields, "required": ["count"]}}});
    let call = Call::import(Tool::Mcp, form).unwrap();
    assert_eq!((call.questions[0].options[1].recommended, call.questions[1].kind), (true, Kind::Open));
    assert_eq!(
        call.write_result(&[answer("A", ""), answer("", "3")]).unwrap(),
        json!({"action": "accept", "content": {"region": "eu", "count": 3}})
    );
    for (answers, cause) in [
        ([answer("A", ""), answer("", "few")], "whole number"),
        ([answer("A", ""), answer("", "")], "required"),
        ([answer("", "Mars"), answer("", "3")], "custom text"),
    ] {
        assert!(call.write_result(&answers).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_broken_call_names_its_fault() {
    let error = Call::import(
        Tool::Claude,
        json!({"questions": [{"question": "Which?", "options": [{"text": "a"}]}]}),
    )
    .unwrap_err();
    assert!(error.to_string().contains("question 1: missing field `label`"), "{error}");
}

fn copilot(choices: &[&str]) -> Call {
    Call::import(Tool::Copilot, json!({"question": "Which?", "choices": choices})).unwrap()
}

#[test]
fn a_file_name_or_a_glob_keeps_its_marks() {
    let names = ["__tests__", "src/__init__.py", "**/*.test.*", "**/a/**", r"C:\Users\me\.config"];
    let globs = [
        "out/*.o and lib/*.js",
        "test_*.py or spec_*.js",
        "*.js and src/*",
        "v1.* or v2.*.0",
        "2*3*4",
        "**/*",
        "*/*",
        "src/*/*.ts",
        "a*b + c*d",
        "2**3 or 4**5",
    ];
    for label in names.into_iter().chain(globs) {
        let in_prose = questions(&format!("Which?\nA. {label}\nB. tests"));
        assert_eq!(in_prose[0].options[0].plain_label(), label);
        let questions = copilot(&[label, "tests"]).questions;
        assert_eq!(Call::export(Tool::Copilot, &questions).unwrap().input["choices"][0], label);
        let reply = format_reply(&questions, &[answer("A", "")], &ReplyOptions::default()).unwrap();
        assert_eq!(plain_text(reply.split_once("   - ").unwrap().1), label);
    }
    assert_eq!(plain_text(r"__Ship it__ as *v1*\."), "Ship it as v1.");
    assert_eq!(
        plain_text("**B**rief, *yes*/*no*, read-*only*. 很*重要*的"),
        "Brief, yes/no, read-only. 很重要的"
    );
}

#[test]
fn an_explicit_recommendation_is_the_only_one() {
    for first in ["Port 3000 (default)", "eslint:recommended"] {
        let options = &copilot(&[first, "Mine (Recommended)"]).questions[0].options;
        assert_eq!(
            (&*options[0].label, options[0].recommended, options[1].recommended),
            (first, false, true)
        );
    }
}

#[test]
fn labels_that_differ_only_in_case_go_back_as_they_came() {
    let call = copilot(&["README.md", "readme.md"]);
    let result = call.write_result(&[answer("B", "")]).unwrap();
    assert_eq!(result, "User selected: readme.md");
    assert_eq!(call.read_result(&result).unwrap().answers, [answer("B", "")]);
}

#[test]
fn an_mcp_value_outside_its_bounds_is_refused() {
    let count = json!({"type": "integer", "minimum": 1, "maximum": 9});
    let name = json!({"type": "string", "minLength": 2, "maxLength": 3});
    let tags = json!({"type": "array", "minItems": 2, "maxItems": 2, "items": {"enum": ["a", "b", "c"]}});
    for (field, answer, broken) in [
        (&count, answer("", "0"), Some("minimum of 1")),
        (&count, answer("", "9"), None),
        (&count, answer("", "10"), Some("maximum of 9")),
        (&name, answer("", "中"), Some("minLength of 2")),
        (&name, answer("", "中文字"), None),
        (&name, answer("", "four"), Some("maxLength of 3")),
        (&tags, answer("A", ""), Some("minItems of 2")),
        (&tags, answer("A B", ""), None),
        (&tags, answer("A B C", ""), Some("maxItems of 2")),
    ] {
        let call =
            Call::import(Tool::Mcp, json!({"requestedSchema": {"properties": {"it": field}}})).unwrap();
        let error = call.write_result(&[answer]).err().map(|error| error.to_string());
        assert_eq!(error.as_deref().map(|error| error.rsplit("has a ").next().unwrap()), broken, "{field}");
    }
}

#[test]
fn an_mcp_boolean_keeps_its_default_and_a_field_its_own_answer() {
    for (default, key) in [(true, "Y"), (false, "N")] {
        let fields =
            json!({"domain": {"type": "string"}, "domain_custom": {"type": "boolean", "default": default}});
        let call = Call::import(Tool::Mcp, json!({"requestedSchema": {"properties": fields}})).unwrap();
        assert_eq!(call.questions[1].options.iter().find(|option| option.recommended).unwrap().key, key);
        let answers = [answer("", "example.com"), answer(key, "")];
        let result = call.write_result(&answers).unwrap();
        assert_eq!(result["content"], json!({"domain": "example.com", "domain_custom": default}));
        assert_eq!(call.read_result(&result).unwrap().answers, answers);
    }
}

#[test]
fn what_would_be_lost_or_mixed_is_an_error() {
    let codex = Call::export(Tool::Codex, &[Question::yes_no("Go?")]).unwrap();
    for answers in [json!({"question_1": ["No"]}), json!({"Go?": {"answers": ["No"]}})] {
        assert!(codex.read_result(&json!({"answers": answers})).is_err(), "{answers}");
    }
    let twice = json!({"question": "Delete it?", "options": [{"label": "Yes"}, {"label": "No"}]});
    let claude = Call::import(Tool::Claude, json!({"questions": [twice, twice]})).unwrap();
    assert!(claude.write_result(&[answer("B", ""), answer("A", "")]).is_err());
    assert!(claude.read_result(&json!({"answers": {"Delete it?": "Yes"}})).is_err());
    for (tool, input) in [
        (Tool::Copilot, json!({"question": "Which?", "options": ["a", "b"]})),
        (Tool::Claude, json!({"questions": [{"question": "Which?", "choices": ["a", "b"]}]})),
    ] {
        assert!(Call::import(tool, input).unwrap_err().to_string().contains("its options belong in"));
    }
}

#[test]
fn options_that_name_each_other_keep_their_order_for_codex() {
    for last in ["Both 1 and 2", "All of the above", "Both — the first one now, the other later"] {
        let asked = questions(&format!("Which?\n1. Cache\n2. Index\n3. {last} (recommended)"));
        let input = Call::export(Tool::Codex, &asked).unwrap().input;
        assert_eq!(input["questions"][0]["options"][0]["label"], "Cache", "{last}");
    }
}

#[test]
fn a_label_that_holds_the_word_recommended_still_gets_the_mark() {
    let asked = questions("Which?\nA. Keep mine\nB. Use the recommended set (recommended)");
    let input = Call::export(Tool::Claude, &asked).unwrap().input;
    assert_eq!(input["questions"][0]["options"][1]["label"], "Use the recommended set (Recommended)");
}

#[test]
fn a_pick_that_a_result_repeats_is_one_pick() {
    let call = Call::export(Tool::Opencode, &[choice("Which?", &["a", "b"])]).unwrap();
    assert_eq!(call.read_result(&json!({"answers": [["a", "a"]]})).unwrap().answers, [answer("A", "")]);
}

#[test]
fn an_mcp_field_is_a_question_unless_it_only_holds_custom_text() {
    let count = |owner, title, required| {
        let fields = json!({"port": owner, "port_custom": {"type": "string", "title": title}});
        let input = json!({"requestedSchema": {"properties": fields, "required": [required]}});
        Call::import(Tool::Mcp, input).unwrap().questions.len()
    };
    let menu = || json!({"type": "string", "enum": ["80", "443"]});
    assert_eq!(count(menu(), "Other", "port"), 1);
    assert_eq!(count(menu(), "Other", "port_custom"), 2);
    assert_eq!(count(menu(), "Why this port?", "port"), 2);
    assert_eq!(count(json!({"type": "integer"}), "Other", "port"), 2);
}

#[test]
fn an_mcp_answer_under_no_field_is_an_error() {
    let call = Call::export(Tool::Mcp, &[Question::open("Name?")]).unwrap();
    let error = call.read_result(&json!({"action": "accept", "content": {"name": "Bob"}})).unwrap_err();
    assert!(error.to_string().contains("no field of the form"), "{error}");
}

#[test]
fn copilot_takes_no_custom_text_where_the_call_forbids_it() {
    let input = json!({"question": "Which?", "choices": ["a", "b"], "allow_freeform": false});
    let call = Call::import(Tool::Copilot, input).unwrap();
    assert!(call.write_result(&[answer("", "c")]).unwrap_err().to_string().contains("allow_freeform"));
    assert_eq!(call.write_result(&[answer("B", "")]).unwrap(), "User selected: b");
}

#[test]
fn codex_s_note_is_custom_text_without_the_row_that_codex_adds() {
    let read = |labels: &[&str], parts: &[&str]| {
        let call = Call::export(Tool::Codex, &[choice("Which?", labels)]).unwrap();
        call.read_result(&json!({"answers": {"question_1": {"answers": parts}}})).unwrap().answers
    };
    assert_eq!(read(&["Red", "Blue"], &["None of the above", "user_note: Red"]), [answer("", "Red")]);
    assert_eq!(read(&["Red", "Blue"], &["Blue", "user_note: dark"]), [answer("B", "dark")]);
    assert_eq!(read(&["Red", "Blue"], &["None of the above"]), [answer("", "None of the above")]);
    assert_eq!(
        read(&["Red", "None of the above"], &["None of the above", "user_note: x"]),
        [answer("B", "x")]
    );
}
