//! What an option says reaches the agent whole.

use askmark::{ReplyOptions, Saw, format_reply, read_answers};
use pulldown_cmark::{Event, Parser};

use crate::support::{answer, questions};

/// What a reader of the reply sees when the last option is picked.
fn sent(message: &str) -> String {
    let asked = questions(message);
    let picked = [answer(&asked[0].options.last().expect(message).key, "")];
    let reply = format_reply(&asked, &picked, &ReplyOptions::default()).unwrap();
    assert_eq!(read_answers(&asked, &reply, Saw::Markers).answers, picked, "{reply}");
    assert!(asked[0].options.iter().all(|option| !option.recommended), "{message}");
    let words = |event| match event {
        Event::Text(text) | Event::Code(text) => text.to_string(),
        _ => String::new(),
    };
    Parser::new(reply.split_once("\n   ").unwrap().1).map(words).collect()
}

#[test]
fn a_label_is_sent_whole_from_any_list() {
    let ranges = ["$5 - $50", "10% – 20%", "9am - 5pm", "10 MB - 1 GB", "Mon - Fri", "n - 1", "–5%"];
    let commands = [
        "git checkout -- .",
        "npm test -- --watch",
        "exec pod -- sh",
        "(a|b).*c.*",
        r"^a+\.b+$",
        r"C:\src\_build",
        r"\\nas-2\media",
        r"Mount \\wsl$\Ubuntu\home",
    ];
    let blocks = [">10,000", "# of retries", "* (any origin)", "|| retry"];
    let names = ["default", "--recommended", "Extend eslint:recommended", "Use the [default] profile"];
    let quotes = ["Drop the \"(recommended)\" tag", "Add `#[default]`", "Print `it (recommended)`"];
    for label in [&ranges[..], &commands, &blocks, &names, &quotes].concat() {
        for list in ["A. First\nB. ", "1. First\n2. "] {
            assert_eq!(sent(&format!("Which one?\n\n{list}{label}")), label.replace('`', ""));
        }
    }
    assert_eq!(sent("Which one?\n\n1. [staging]\n2. [default]"), "[default]");
    assert_eq!(sent("Which one?\n\n- 0 * * * *\n- * * * * *"), "* * * * *");
}

#[test]
fn a_bullet_s_number_or_letter_stays_unless_it_only_counts() {
    for (list, label) in [
        ("- **18**: oldest\n- **20**: stable", "20: stable"),
        ("- `18` — old\n- `20` — new", "20 — new"),
        ("- 1: light\n- 2: fair\n- 4: fast", "4: fast"),
        ("- **Go**: simple\n- **C**: fastest", "C: fastest"),
        ("- Mary Jones\n- J. Smith", "J. Smith"),
        ("- 1: light\n- 2: fair", "fair"),
        ("- **4.** light\n- **9.** fair", "fair"),
        ("- **A.** light\n- **B.** fair\n- **Z.** both", "both"),
        ("- **C**: Continue\n- **E**: Edit", "Edit"),
        ("- **y**: apply it\n- **n**: discard it", "discard it"),
    ] {
        assert_eq!(sent(&format!("Which one?\n\n{list}")), label);
    }
}

#[test]
fn a_cell_is_sent_whole() {
    for [first, second] in [["1-2 days", "2-4 weeks"], ["1:00", "2:00"], ["`ls`", "`ls | wc`"], ["one", "*"]]
    {
        let table = format!("Which one?\n\n| Option | Notes |\n|---|---|\n| {first} | x |\n| {second} | y |");
        assert_eq!(sent(&table), second.replace('`', ""));
    }
}

#[test]
fn an_option_in_a_sentence_is_sent_whole() {
    for label in [
        "Dr. Lee",
        "find . -name x",
        "git add .",
        "go test ./...",
        "old (no longer recommended)",
        "a recommendation engine",
    ] {
        assert_eq!(sent(&format!("Which one? (a) nothing, (b) {label}")), label);
    }
}

#[test]
fn a_number_that_names_its_bullet_still_picks_and_recommends_it() {
    let asked = questions("Which one?\n\n- **2**: few\n- **1**: one\n- **8**: many\n\nI recommend option 2.");
    assert!(asked[0].options[0].recommended);
    assert_eq!(read_answers(&asked, "8, but pin it", Saw::Markers).answers, [answer("8", "but pin it")]);
}

#[test]
fn a_dash_before_a_description_still_ends_the_label() {
    for line in ["Yes - Proceed", "npm -- slow", "Basic - $10", "Node 22 LTS - 3 years of support"] {
        assert!(
            questions(&format!("Which one?\nA. {line}\nB. None"))[0].options[0].description.is_some(),
            "{line}"
        );
    }
}

#[test]
fn a_mark_counts_beside_quotes_and_before_words() {
    for line in
        ["Rewrite [Recommended] for speed", "Use \"strict\" mode: recommended", "13\" (recommended) not 16\""]
    {
        assert!(questions(&format!("Which one?\nA. {line}\nB. None"))[0].options[0].recommended, "{line}");
    }
}
