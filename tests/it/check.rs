use askmark::Pattern;
use askmark::check::{Limits, Rule, Severity, check_input, hint, import_abcd};
use askmark::tools::{Call, Tool};
use assert_cmd::Command;
use serde_json::{Value, json};

use crate::support::{BINARY, askmark, run};

fn limits(fields: Value) -> Limits {
    Limits::from_json(&fields).unwrap()
}

fn broken(input: &Value) -> Vec<Rule> {
    let limits = limits(json!({"preset": "abcd", "command_verbs": ["git"]}));
    check_input(&input.to_string(), &limits).unwrap().into_iter().map(|finding| finding.rule).collect()
}

fn edited(mut input: Value, pointer: &str, value: Value) -> Value {
    let (parent, field) = pointer.rsplit_once('/').unwrap();
    input.pointer_mut(&format!("/questions/0{parent}")).unwrap()[field] = value;
    input
}

const TEXT: &str = "The report is ready.\n\nNow: unsent\n\nChange later: any time\n\nWhen should it go out?";

fn option(label: &str) -> Value {
    json!({"label": label, "description": "It goes out, e.g. by 1.5 hours. Then we wait."})
}

fn valid_call() -> Value {
    json!({"questions": [{"header": "Product Q1", "question": TEXT, "options": [option("Today"), option("decide LATER")]}]})
}

fn valid_form() -> Value {
    let answer = |label: &str| json!({"value": label, "label": label, "meaning": "It goes out."});
    json!({"questions": [{
        "id": "when", "chip": "Tech Q1/2", "ask": "When should it go out?", "now": "unsent", "change_later": "any time",
        "material": [{"kind": "paragraph", "text": "The report is ready."}, {"kind": "list", "items": ["sales"]}],
        "options": [answer("Today")], "later": answer("Decide later"),
    }]})
}

#[test]
fn each_edit_of_a_valid_question_trips_exactly_one_rule() {
    assert_eq!(broken(&valid_call()), []);
    let text = |from: &str, to: &str| json!(TEXT.replace(from, to));
    let edits = [
        (Rule::Header, "/header", json!("Product Q01")),
        (Rule::Header, "/header", json!("Product Q1/10")),
        (Rule::Header, "/header", Value::Null),
        (Rule::Options, "/options", json!([option("Decide later")])),
        (Rule::Options, "/options", ["a", "b", "c", "d", "Decide later"].map(option).into_iter().collect()),
        (Rule::LabelWords, "/options/0/label", json!("Send it to them all today")),
        (Rule::MeaningSentences, "/options/0/description", json!("一。二。三？")),
        (Rule::MeaningSentences, "/options/0/description", json!("")),
        (Rule::DecideLater, "/options/1/label", json!("Tomorrow")),
        (Rule::DecideLater, "/options/0/label", json!("None of these")),
        (Rule::NoBold, "/question", text("ready", "**ready**")),
        (Rule::NeverRecommended, "/options/0/label", json!("Today (Recommended)")),
        (Rule::NeverRecommended, "/options/0/label", json!("★ Today")),
        (Rule::Register, "/question", text("report", "adr-12 report")),
        (Rule::Register, "/question", text("report", "`report`")),
        (Rule::Register, "/options/0/description", json!("Runs git push.")),
        (Rule::NowAndChangeLater, "/question", text("unsent", "")),
        (Rule::ThingFirst, "/question", text("The report is ready.", "")),
        (Rule::ThingFirst, "/question", text("out?", "out?\nThanks.")),
        (Rule::EmDashInListItem, "/question", text("The report", "- Sales — the report")),
        (Rule::Rows, "/question", text("ready.", &"ready.\nx".repeat(6))),
        (Rule::NoPreview, "/options/0/preview", json!("**mock**")),
        (Rule::Structure, "/options", json!("Today")),
        (
            Rule::Structure,
            "/options",
            json!([option("Today"), {"label": "Today", "description": "Later on."}, option("Decide later")]),
        ),
        (
            Rule::Structure,
            "/options",
            json!([option("Today"), {"label": "today ", "description": "Later on."}, option("Decide later")]),
        ),
    ];
    for (rule, pointer, value) in edits {
        assert_eq!(broken(&edited(valid_call(), pointer, value.clone())), [rule], "{value}");
    }
    assert_eq!(broken(&edited(valid_call(), "/question", text("ready.", &"ready.\nx".repeat(5)))), []);
    let question =
        |n| edited(valid_call(), "/question", text("report", &format!("report {n}")))["questions"][0].take();
    assert_eq!(
        broken(&json!({"questions": (1..=5).map(question).collect::<Value>()})),
        [Rule::QuestionsPerCall]
    );
}

#[test]
fn each_edit_of_a_valid_form_trips_the_structural_check() {
    assert_eq!(broken(&valid_form()), []);
    let edits = [
        ("/id", json!("")),
        ("/later/value", json!("Today")),
        ("/options/0/value", json!("")),
        ("/options/0/label", json!("")),
        ("/material/0/kind", json!("table")),
        ("/list", json!({"choices": [{"value": "x", "label": "X", "meaning": "X."}]})),
    ];
    for (pointer, value) in edits {
        assert_eq!(broken(&edited(valid_form(), pointer, value)), [Rule::Structure], "{pointer}");
    }
    let dangling =
        edited(edited(valid_form(), "/material", json!([])), "/later/meaning", json!("As listed above."));
    assert_eq!(broken(&dangling), [Rule::Structure, Rule::ThingFirst]);
    assert_eq!(
        broken(&json!({"questions": vec![valid_form()["questions"][0].clone(); 2]})),
        [Rule::Structure]
    );
}

#[test]
fn a_typed_part_counts_toward_the_minimum_and_the_export_makes_up_the_count() {
    let form = edited(edited(valid_form(), "/options", json!([])), "/typed", json!("a date"));
    assert_eq!(broken(&form), []);
    let (questions, _) = import_abcd(&form, &Limits::abcd()).unwrap();
    let call = Call::export(Tool::Claude, &questions).unwrap();
    let text = "The report is ready.\n\n- sales\n\nNow: unsent\n\nChange later: any time\n\nOr type in the row below: a date.\n\nWhen should it go out?";
    assert_eq!(call.input["questions"][0]["question"], text);
    assert_eq!(call.input["questions"][0]["options"][0]["label"], "Type my own answer");
    assert_eq!(call.read_result(&json!({"answers": {text: "Type my own answer"}})).unwrap().needs_text, [0]);
}

#[test]
fn findings_are_bounded_and_safe() {
    let label = format!("\x1b[2J{}", "word ".repeat(100));
    let question = json!({"question": "Which?", "options": (0..500).map(|n| option(&format!("{label}{n}"))).collect::<Value>()});
    let findings =
        check_input(&json!({"questions": vec![question; 50]}).to_string(), &Limits::abcd()).unwrap();
    assert!(
        findings.len() < 60
            && findings
                .iter()
                .all(|finding| finding.value.len() <= 64 && !finding.to_string().contains('\x1b'))
    );
}

#[test]
fn the_hint_s_example_is_canonical_and_passes() {
    for limits in [
        Limits::chat(),
        Limits::abcd(),
        limits(json!({"preset": "abcd", "min_options": 4, "roles": ["Ops"]})),
        limits(json!({"min_questions": 3})),
        limits(
            json!({"preset": "abcd", "min_questions": 2, "label_words": 1, "later_labels": ["Not now", "Later"]}),
        ),
    ] {
        let hint = hint(&limits);
        let example = hint.split_once("For example:\n\n").unwrap().1;
        assert_eq!(askmark::parse(example).questions[0].pattern, Pattern::Canonical);
        for line_end in ["\n", "\r\n", "\r"] {
            assert_eq!(check_input(&example.replace('\n', line_end), &limits).unwrap(), []);
        }
    }
}

#[test]
fn changing_a_limit_changes_the_check_and_the_hint() {
    let (message, tight) = ("Which?\nA. Red\nB. Blue\nC. Green", limits(json!({"max_options": 2})));
    assert_eq!(check_input(message, &Limits::chat()).unwrap(), []);
    let finding = &check_input(message, &tight).unwrap()[0];
    assert_eq!(
        (finding.rule, finding.severity, &*finding.limit),
        (Rule::Options, Severity::Error, "2 to 2 options")
    );
    assert!(hint(&tight).contains("Give two options") && !hint(&Limits::chat()).contains("Give two options"));
}

#[test]
fn a_limits_file_in_format_1_loads_and_a_bad_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let hint_from = |text: &str| {
        let path = folder.path().join("limits.toml");
        std::fs::write(&path, text).unwrap();
        askmark(&["hint", "--limits", path.to_str().unwrap()], "")
    };
    assert!(
        hint_from("version = 1\npreset = \"abcd\"\nlabel_words = 7\nrules = [\"label-words\"]")
            .out
            .contains("seven words")
    );
    for (text, cause) in [
        ("max_option = 3", "max_option"),
        ("rows = \"many\"", "rows"),
        ("version = 2", "version 2"),
        ("min_options = 9", "min_options"),
        ("\nrows =", "line 2"),
        ("addressee = \"Prodcut\"", "addressee is not one of roles"),
        ("product_role = \"Prodcut\"", "product_role is not one of roles"),
        ("preset = \"abcd\"\nroles = [\"Product Owner\"]", "header_columns"),
        ("preset = \"abcd\"\nlabel_words = 1", "later_labels"),
        ("preset = \"abcd\"\nmeaning_sentences = 0", "require_meaning"),
    ] {
        hint_from(text).assert_refused(cause);
    }
}

#[test]
fn a_limits_file_is_json_by_its_extension_in_any_case() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("LIMITS.JSON");
    std::fs::write(&path, r#"{"preset": "abcd", "label_words": 7}"#).unwrap();
    assert!(askmark(&["hint", "--limits", path.to_str().unwrap()], "").out.contains("seven words"));
}

#[test]
fn errors_exit_1_and_warnings_exit_0() {
    let long = edited(valid_call(), "/question", json!(TEXT.replace("ready.", &"x\n".repeat(9))));
    let warned = askmark(&["check", "--limits", "abcd", "--json"], long.to_string());
    assert_eq!((warned.status, &warned.json()[0]["severity"]), (0, &json!("warning")));
    assert_eq!(askmark(&["check"], "Nothing is asked.").status, 1);
    askmark(&["check"], "{\"questions\": [").assert_refused("not valid JSON");
    let call = valid_call();
    for wrapped in
        [format!("```json\n{call}\n```"), format!("// a call\n{call}"), call["questions"].to_string()]
    {
        askmark(&["check"], wrapped).assert_refused("one JSON object");
    }
}

#[test]
#[cfg(unix)]
fn as_a_pre_tool_hook_it_blocks_a_bad_call_and_tells_the_agent_why() {
    let settings: Value = serde_json::from_str(include_str!("../../examples/hook-settings.json")).unwrap();
    let command = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"]
        .as_str()
        .unwrap()
        .replace("askmark", BINARY);
    let hook = |input: Value| {
        run(Command::new("sh")
            .args(["-c", &command])
            .write_stdin(json!({"tool_name": "AskUserQuestion", "tool_input": input}).to_string()))
    };
    assert_eq!(hook(valid_call()).status, 0);
    let blocked = hook(edited(valid_call(), "/options", json!([option("Today")])));
    assert_eq!(
        (blocked.status, &*blocked.err),
        (2, "error[options] question 1, options: \"1\"; limit: 2 to 6 options; fix: add an option\n")
    );
}

#[test]
fn the_header_is_a_heading_and_never_a_comment_in_code() {
    let hint = hint(&Limits::abcd());
    let (heading, rest) = hint.split_once("For example:\n\n## ").unwrap().1.split_once('\n').unwrap();
    for top in ["## {} ##", "## {}\n\nIt is late.\n---\n> # quoted", "## {}\n\n```sh\n# install\n```"] {
        let message = format!("{}\n{rest}", top.replace("{}", heading));
        assert_eq!(check_input(&message, &Limits::abcd()).unwrap(), [], "{top}");
    }
}

#[test]
fn a_bound_whose_rule_is_off_hides_no_finding() {
    let limits =
        limits(json!({"rules": ["label-words"], "label_words": 1, "max_questions": 1, "max_options": 2}));
    let message = "1. Which?\n   A. Red\n   B. Blue\n2. Which?\n   A. Red\n   B. Blue\n   C. Dark green";
    assert_eq!(check_input(message, &limits).unwrap().len(), 1);
}

#[test]
fn a_call_whose_answers_would_mix_is_refused() {
    let question = &valid_call()["questions"][0];
    assert_eq!(broken(&json!({"questions": [question, question]})), [Rule::Structure]);
}

#[test]
fn half_an_emoji_blocks_no_call() {
    let call = valid_call().to_string().replace("is ready", "is ready \\ud83d");
    assert_eq!(check_input(&call, &Limits::abcd()).unwrap(), []);
}

#[test]
fn the_hint_words_a_bound_with_no_range() {
    let hint = hint(&limits(json!({"min_options": 3, "max_options": 3, "meaning_sentences": 0})));
    assert!(hint.contains("Give three options") && hint.contains("Give no option a description"), "{hint}");
}

#[test]
fn with_no_rule_on_the_count_every_question_and_option_is_checked() {
    let found = |input: Value| {
        let findings =
            check_input(&input.to_string(), &limits(json!({"preset": "abcd", "rules": ["no-bold"]})));
        findings.unwrap().into_iter().map(|finding| (finding.question, finding.part)).collect::<Vec<_>>()
    };
    let options = ["a", "b", "c", "d", "**e**"].map(option).into_iter().collect();
    assert_eq!(found(edited(valid_call(), "/options", options)), [(1, "option 5 label".to_owned())]);
    let questions =
        ["a", "b", "c", "d", "a"].map(|id| edited(valid_form(), "/id", json!(id))["questions"][0].take());
    assert_eq!(found(json!({"questions": questions})), [(5, "id".to_owned())]);
}
