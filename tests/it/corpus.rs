use std::fmt::Write;

use askmark::{Found, Parsed, parse};

use crate::support::{cases, files, questions};

fn describe(text: &str, parsed: &Parsed) -> String {
    let Some(control) = &parsed.control else { return "no question".into() };
    let mut page = String::new();
    for Found { question, pattern, .. } in &parsed.questions {
        let number = question.number.map_or(String::new(), |number| format!(" #{number}"));
        let multi = if question.multi { " multi" } else { "" };
        writeln!(page, "{} {:?}{multi}{number}: {}", pattern.name(), question.kind, question.prompt).unwrap();
        question.details.iter().for_each(|details| writeln!(page, "  details: {details:?}").unwrap());
        for option in question.options.iter().chain(&question.hidden) {
            let key = if option.key.is_empty() { "hidden" } else { &option.key };
            let marker = option
                .marker
                .as_ref()
                .filter(|marker| *marker != key)
                .map_or(String::new(), |marker| format!(" ({marker})"));
            writeln!(page, "  {key}{marker}{} {}", if option.recommended { " ★" } else { "" }, option.label)
                .unwrap();
            option.description.iter().for_each(|description| writeln!(page, "      {description}").unwrap());
            option.details.iter().for_each(|details| writeln!(page, "      details: {details:?}").unwrap());
        }
    }
    match &text[control.clone()] {
        "" => page + &format!("control follows: {}", text[..control.start].lines().last().unwrap()),
        replaced => {
            page + &format!(
                "control replaces {} lines from: {}",
                replaced.lines().count(),
                replaced.lines().next().unwrap()
            )
        }
    }
}

#[test]
fn each_case_matches_its_snapshot() {
    for path in files("corpus", ".md") {
        let text = std::fs::read_to_string(&path).unwrap();
        let folder = std::fs::canonicalize(path.parent().unwrap()).unwrap();
        insta::with_settings!({ snapshot_path => folder, prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(path.file_stem().unwrap().to_str().unwrap(), describe(&text, &parse(&text)));
        });
    }
}

#[test]
fn each_case_is_in_the_folder_of_its_pattern() {
    for path in files("corpus", ".md") {
        let parsed = parse(&std::fs::read_to_string(&path).unwrap());
        let folder = path.parent().unwrap().file_name().unwrap().to_str().unwrap().replace('-', "_");
        let is_there = parsed.questions.iter().any(|found| found.pattern.name() == folder);
        assert!(is_there || (folder == "no_question" && parsed.questions.is_empty()), "{path:?}");
    }
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    for text in cases() {
        let variants = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{FEFF}{text}"),
            text.replace(' ', "\u{A0}"),
            text.trim_end().to_owned(),
            format!("\n\n{text}\n\n"),
            text.replace('\n', "  \n"),
            text.replace("\nA) ", "\nA)\t").replace("\nA. ", "\nA.\t").replace("\nB. ", "\nB.\t"),
        ];
        for variant in variants {
            assert_eq!(questions(&variant), questions(&text), "{variant:?}");
        }
    }
}
