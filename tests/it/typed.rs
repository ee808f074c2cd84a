use askmark::{Answer, Question, QuestionOption, ReplyOptions, Saw, format_reply, read_answers};

use crate::support::{answer, choice, questions};

const LETTERED: &str = "Which one?\nA. Red, with stripes\nB. Blue\nC. Green\nD. Other (say which)";
const NUMBERED: &str = "Which one?\n1. Retry\n2. Skip\n3. Stop";
const CYRILLIC: &str = "Какую базу выбрать?\nА) Postgres\nБ) SQLite";
const SEVERAL: &str =
    "**3. Which color?**\nA. Red\nB. Blue\n\n**4. Which size?**\nA. Small\nB. Medium\nC. Large";

fn read(message: &str, text: &str) -> Vec<Answer> {
    read_answers(&questions(message), text, Saw::Markers).answers
}

fn reply(questions: &[Question], answers: &[Answer]) -> String {
    format_reply(questions, answers, &ReplyOptions::default()).unwrap()
}

#[test]
fn picks() {
    let cases = [
        (LETTERED, "B", "B", ""),
        (LETTERED, "(b)", "B", ""),
        (LETTERED, "2", "B", ""),
        (LETTERED, "go with B", "B", ""),
        (LETTERED, "A and C", "A C", ""),
        (LETTERED, "A-C", "A B C", ""),
        (LETTERED, "all", "A B C", ""),
        (LETTERED, "red, with stripes", "A", ""),
        (LETTERED, "1B", "B", ""),
        (LETTERED, "D: purple", "", "purple"),
        (LETTERED, "B, but keep the logs", "B", "but keep the logs"),
        (LETTERED, "B, a bit later", "B", "a bit later"),
        (LETTERED, "B - --force it", "B", "--force it"),
        (LETTERED, "B --dry-run first", "B", "--dry-run first"),
        (LETTERED, "B .env", "B", ".env"),
        (LETTERED, "B, the second one", "B", "the second one"),
        (LETTERED, "D: 5", "", "5"),
        (CYRILLIC, "а", "А", ""),
        (CYRILLIC, "А, но оставь логи", "А", "но оставь логи"),
        ("Ship it?", "yes --force", "Y", "--force"),
        (LETTERED, "选B", "B", ""),
        (LETTERED, "B. Blue", "B", ""),
        (LETTERED, "A\nB", "A B", ""),
        ("How many?\n1. 2\n2. 3", "option 2", "2", ""),
        ("Which one?\n1. a\n1. b", "2", "2", ""),
        (NUMBERED, "2.", "2", ""),
        (NUMBERED, "1, 30 seconds apart", "1", "30 seconds apart"),
        (LETTERED, "B. The others are too loud", "B", "The others are too loud"),
        ("Ship it?", "non, pas maintenant", "N", "pas maintenant"),
        (NUMBERED, "option 2", "2", ""),
        (NUMBERED, "yes, do 1", "1", ""),
        (NUMBERED, "1+3", "1 3", ""),
        ("Which one?\n1. **[RP]** Write a report\n2. **[CK]** Check the figures", "ck", "2", ""),
        ("Ship it?", "y", "Y", ""),
        ("Ship it?", "No.", "N", ""),
        ("Ship it?", "yes tag it too", "Y", "tag it too"),
        ("Ship it?", "yes, but don't tag it", "Y", "but don't tag it"),
        ("Ship it?", "no, don't", "N", "don't"),
        ("Ship it?", "sí", "Y", ""),
        ("Ship it?", "not yet", "N", "not yet"),
        ("Ship it?", "nah", "N", ""),
        ("Shall I add the missing tests?", "ok", "Y", ""),
        ("Ship it?", "no, I already did", "N", "I already did"),
        ("Did you run it?", "yes, done", "Y", "done"),
        ("Push to main?", "no, push to dev", "N", "push to dev"),
        (LETTERED, "A C", "A C", ""),
        (LETTERED, "B, any shade", "B", "any shade"),
        ("Ship it?", "yes, can you tag it too?", "Y", "can you tag it too?"),
        ("Ship it?", "no, delete it", "N", "delete it"),
        (LETTERED, "Ｂ", "B", ""),
        (NUMBERED, "２", "2", ""),
        (LETTERED, "a opção B", "B", ""),
        (LETTERED, "B, when you are ready", "B", "when you are ready"),
        ("Which ones? Pick any.\nA. Red\nB. Blue\nC. Green", "a c", "A C", ""),
        ("How many?\n1. 2 workers\n2. 4 workers", "option 2", "2", ""),
        ("How many?\n1. 1 worker\n2. 2 workers", "2", "2", ""),
        ("What next?\n- **(C)** Cut it\n- Publish\n- Rework", "C", "C", ""),
    ];
    for (message, text, picks, custom) in cases {
        assert_eq!(read(message, text), [answer(picks, custom)], "{text}");
    }
}

#[test]
fn text_that_is_unsure_picks_nothing() {
    let cases = [
        (
            LETTERED,
            [
                "bad idea",
                "A, B, C are all wrong",
                "A, sorry I mean B",
                "A-C, not B",
                "B. Green",
                "not A",
                "yes",
                "F",
                "A or B",
                "B?",
                "a bad idea",
                "A: too slow, B: too dear",
                "both",
                "A - no",
                "a, sorry i meant b",
                "a, b, c are all wrong",
                "a, b or c",
                "A: too loud. Use green",
                "A, definitely not",
                "C, B, A",
                "a - heavy, go with b",
                "A - already done",
                "A. I don't like it",
                "1. whatever is cheapest",
                "A, B, C - none of these",
                "A, B - both bad",
                "A) is too heavy",
                "A. Hmm, the second one",
                "A, auf keinen Fall",
                "A: trop cher",
                "A，太贵了",
                "A\n*B",
                "A\nB*",
                "A, F",
                "C:/data",
                "prefiro a B",
                "A, yes, B",
                "A, nvm",
                "B - done",
                "B - explain",
                "B, tell me more",
                "B, what does that involve",
                "A, is that safe؟",
            ]
            .as_slice(),
        ),
        (
            NUMBERED,
            &[
                "2 of these look wrong",
                "1.5",
                "B",
                "1. do this\n2. then that",
                "3 days",
                "1-2 days",
                "2:30",
                "12",
                "3 - 4 days",
                "1,5",
                "1. B",
                "thanks\n1. fix the typo",
            ],
        ),
        (
            "Ship it?",
            &[
                "no labels are shown",
                "yes?",
                "yes and no",
                "no, go ahead",
                "ok, what about the docs",
                "yesterday",
                "yeah let's not",
                "yeah I don't think so",
                "yes, actually no",
                "sure, but not yet",
                "yes to the tag, no to the push",
                "no, wait, I mean yes",
                "ja, doch nicht",
                "yes, but don't ship today",
                "ja, aber nicht jetzt",
                "oui, mais non",
                "sim, mas não agora",
                "да, но не сейчас",
                "ок, подожди",
                "はい、やめてください",
                "네, 하지 마세요",
                "好，等一下",
                "no, ship it",
                "yes, is there a backup?",
                "好的，有备份吗？",
            ],
        ),
        (CYRILLIC, &["а, давай второй", "А, понятно"]),
        ("Which language?\nA. C\nB. Rust\nC. Go", &["C", "C, please"]),
        ("Should I hold off until the build is green?", &["go ahead", "ok", "do it"]),
        ("How many?\n1. 2 workers\n2. 4 workers", &["2", "use 2"]),
        ("How many workers?\n- 1\n- 4\n- 8", &["2", "3"]),
        ("How many workers?\nA. 2\nB. 4\nC. 8", &["2 please"]),
        ("Question 2 of 5: Which one?\nA. Red\nB. Blue", &["2. I don't know"]),
    ];
    for (message, texts) in cases {
        texts.iter().for_each(|text| assert_eq!(read(message, text), [answer("", text)], "{text}"));
    }
}

#[test]
fn several_questions_go_by_the_numbers_that_the_person_saw() {
    for text in [
        "3A 4C",
        "3) a 4) c",
        "3. red\n4. large",
        "4c, 3a",
        "3A 4 C",
        "3 A 4 C",
        "Q3 A Q4 C",
        "Q3: A\nQ4: C",
        "３Ａ　４Ｃ",
    ] {
        assert_eq!(read(SEVERAL, text), [answer("A", ""), answer("C", "")], "{text}");
    }
    assert_eq!(read(SEVERAL, "3A 4Z"), [answer("A", ""), answer("", "Z")]);
    assert_eq!(
        read("Which?\n1. Red\n2. Blue\n\nShall I go on?", "1. Blue\n2. no"),
        [answer("2", ""), answer("N", "")]
    );
    assert_eq!(read(SEVERAL, "4. whatever fits"), [answer("", ""), answer("", "whatever fits")]);
    assert_eq!(read_answers(&questions(SEVERAL), "1B", Saw::Keys).answers[0], answer("B", ""));
}

#[test]
fn a_number_inside_an_answer_starts_no_other() {
    let message = "1. Should I drop the table?\n2. Should I push?\n3. Should I tag it?";
    for text in [
        "not before phase 2. Yes, it is slow",
        "wait for PR #2: it has the fix",
        "later (see step 2) I think",
    ] {
        assert_eq!(read(message, &format!("1. {text}")), [answer("", text), answer("", ""), answer("", "")]);
    }
    for text in ["1 yes, 2 not sure, 3 no", "1. yes\n2 not sure\n3. no"] {
        assert_eq!(read(message, text), [answer("Y", ""), answer("", "not sure"), answer("N", "")], "{text}");
    }
    assert_eq!(read(message, "1 yes 2 not now 3 yes")[1..], [answer("N", "not now"), answer("Y", "")]);
    assert_eq!(read(message, "1. no, 2 people use it")[0], answer("N", "2 people use it"));
    for text in
        ["1. next week 2. to staging 3. as beta", "1) next week 2) to staging", "1. next week, 2. to staging"]
    {
        assert_eq!(read(message, text)[..2], [answer("", "next week"), answer("", "to staging")], "{text}");
    }
}

#[test]
fn a_dash_that_opens_an_answer_is_kept() {
    let answers = read("1. Which tag?\n2. Which flag?", "1 - v2\n2 --force");
    assert_eq!(answers, [answer("", "v2"), answer("", "--force")]);
}

#[test]
fn going_back_on_an_earlier_answer_places_nothing() {
    for text in ["3A 4C, actually 3B", "3A 4C 3B", "3. A\n4. C\nedit: 3 is B", "3A\n4C\n\nactually blue"] {
        let reading = read_answers(&questions(SEVERAL), text, Saw::Markers);
        assert_eq!(reading.unassigned.as_deref(), Some(text));
    }
    for text in ["3A\n4. whatever suits 3A", "3A\n4. Actually 3 is enough", "3A\n4. make it 3x as big"] {
        assert_eq!(read(SEVERAL, text)[0], answer("A", ""), "{text}");
    }
}

#[test]
fn one_answer_for_several_numbers_places_nothing() {
    let message = "1. Should I drop the table?\n2. Should I push?\n3. Should I tag it?";
    for text in ["1 yes, 2 and 3 no", "1. yes 2/3. no", "1. no\n2-3 yes", "1. yes\n2, 3: no"] {
        assert_eq!(read_answers(&questions(message), text, Saw::Markers).unassigned.as_deref(), Some(text));
    }
    for text in ["1y 2y 3n", "1 y 2 y 3 n"] {
        assert_eq!(read(message, text), [answer("Y", ""), answer("Y", ""), answer("N", "")], "{text}");
    }
}

#[test]
fn a_paragraph_after_the_last_pick_is_for_no_one_question() {
    let reading = read_answers(&questions(SEVERAL), "3. A\n4. C\n\nThen commit it", Saw::Markers);
    assert_eq!(reading.answers, [answer("A", ""), answer("C", "")]);
    assert_eq!(reading.unassigned.as_deref(), Some("Then commit it"));
    assert_eq!(read(SEVERAL, "3. A\n4. like this:\n\nhuge")[1], answer("", "like this:\n\nhuge"));
    assert_eq!(read(SEVERAL, "3. A\n4. C\n\nno, B")[1], answer("", "C\n\nno, B"));
    assert_eq!(read(SEVERAL, "3. A\n4. C\n\nLet me know how the color looks")[0], answer("A", ""));
    assert_eq!(read(SEVERAL, "3. A\n4. C\n\nBut only if it fits")[1], answer("C", "But only if it fits"));
}

#[test]
fn yes_and_no_are_never_both_picked() {
    let questions = questions("Ship it?");
    let error = format_reply(&questions, &[answer("Y N", "")], &ReplyOptions::default()).unwrap_err();
    assert!(error.to_string().contains("not both"), "{error}");
    assert_eq!(read_answers(&questions, "Y N", Saw::Keys).answers, [answer("", "Y N")]);
    assert_eq!(read("Ship it?", &reply(&questions, &[answer("Y", "No")])), [answer("Y", "No")]);
}

#[test]
fn text_that_cannot_be_placed_is_sent_after_the_rows() {
    let questions = questions(SEVERAL);
    for text in ["B", "1A 2C", "ask the designer"] {
        assert_eq!(read_answers(&questions, text, Saw::Markers).unassigned.as_deref(), Some(text));
    }
    let reading = read_answers(&questions, "Quickly:\n3B", Saw::Markers);
    let options = ReplyOptions { unassigned: reading.unassigned, ..ReplyOptions::default() };
    assert!(
        format_reply(&questions, &reading.answers, &options).unwrap().ends_with("   - _skipped_\n\nQuickly:")
    );
}

#[test]
fn markers_and_keys_differ_after_a_hidden_option() {
    let questions = questions("Which one?\nA. Red\nB. Other\nC. Blue");
    assert_eq!(read_answers(&questions, "C", Saw::Markers).answers, [answer("B", "")]);
    assert_eq!(read_answers(&questions, "B", Saw::Markers).needs_text, [0]);
    assert_eq!(read_answers(&questions, "B", Saw::Keys).answers, [answer("B", "")]);
    assert_eq!(read_answers(&questions, "C", Saw::Keys).needs_text, [0]);
}

#[test]
fn a_reply_has_picks_in_order_then_custom_text() {
    let questions = [choice("Which **color**?", &["Red", "Blue"]), Question::open("Why?")];
    assert_eq!(
        reply(&questions, &[answer("b A", "or `teal`\n- maybe"), answer("", " ")]),
        "1. **Which color?**\n   - Red\n   - Blue\n   - or `teal`\n     \\- maybe\n2. **Why?**\n   - _skipped_"
    );
}

#[test]
fn fenced_code_in_custom_text_arrives_as_typed() {
    assert!(
        reply(&[Question::open("Why?")], &[answer("", "```\n- a\n```")])
            .ends_with("   - ```\n     - a\n     ```")
    );
}

#[test]
fn labels_that_are_alike_go_with_their_descriptions() {
    let option = |description: &str| QuestionOption {
        description: Some(description.into()),
        ..QuestionOption::new("Yes")
    };
    assert!(
        reply(&[Question::choice("Go?", vec![option("now"), option("later")])], &[answer("B", "")])
            .ends_with("- Yes — later")
    );
}

#[test]
fn the_paraphrase_paragraph_opens_any_reply_but_the_empty_one() {
    let (questions, options) =
        (questions(SEVERAL), ReplyOptions { paraphrased: true, ..ReplyOptions::default() });
    let blank = [answer("", ""), answer("", "")];
    assert_eq!(format_reply(&questions, &blank, &options).unwrap(), "1. skipped 2. skipped");
    let answers = [answer("A", ""), answer("", "")];
    assert!(
        format_reply(&questions, &answers, &options)
            .unwrap()
            .split("\n\n")
            .next()
            .unwrap()
            .contains("paraphrased")
    );
    let own = ReplyOptions { paragraph: Some("Reworded.".into()), ..options };
    assert!(format_reply(&questions, &answers, &own).unwrap().starts_with("Reworded.\n\n1. **"));
}
