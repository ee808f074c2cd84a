use askmark::Placement::{Inline, Sheet};
use askmark::Shape::{Card, Row};
use askmark::{
    Liveness, Question, State, Status, Turn, Words, layout, live_question, liveness, status_line, title,
};

use crate::support::{answer, choice, questions};

const HOUR: u64 = 3600;
const DAY: u64 = 24 * HOUR;

fn row() -> Vec<Question> {
    vec![choice("What now?", &["Fix all 4 on a branch", "Leave them."])]
}

fn line(questions: &[Question], onlooker: bool, state: State) -> String {
    let status = Status { agent: "Fixer".into(), person: "Maya".into(), onlooker, pages: false, state };
    status_line(questions, &status, &Words::default()).unwrap()
}

#[test]
fn placement_and_shape_at_their_edges() {
    let labelled = |label: &str| vec![choice("Which?", &[label, "b"])];
    let cases = [
        (labelled(&"x".repeat(32)), Inline, Row),
        (labelled(&format!("**{}**", "x".repeat(32))), Inline, Row),
        (labelled(&"x".repeat(33)), Sheet, Card),
        (labelled(&"字".repeat(16)), Inline, Row),
        (labelled(&"字".repeat(17)), Sheet, Card),
        (vec![choice("Which?", &["a", "b", "c", "d"])], Inline, Row),
        (vec![choice("Which?", &["a", "b", "c", "d", "e"])], Inline, Card),
        (
            vec![choice("Which?", &["a", "b", "c", "d", "Other (please describe what you have in mind)"])],
            Inline,
            Row,
        ),
        (vec![Question::yes_no("Go?"); 3], Inline, Card),
        (vec![Question::yes_no("Go?"); 4], Sheet, Card),
        (vec![Question::open("Why?")], Sheet, Card),
        (questions("Which? (pick any)\nA. Red\nB. Blue"), Inline, Card),
        (questions("Which?\nA. Red — warm\nB. Blue"), Inline, Card),
    ];
    for (questions, placement, shape) in cases {
        let layout = layout(&questions, false);
        assert_eq!((layout.placement, layout.shape), (placement, shape), "{questions:?}");
    }
    assert_eq!(layout(&row(), true).placement, Sheet);
}

#[test]
fn titles_and_buttons_have_no_full_stop() {
    let words = Words::default();
    assert_eq!(title(&[Question::open("Name the `repo`.")], "Fixer", &words), "Name the repo");
    assert_eq!(title(&vec![Question::yes_no("Go?"); 3], "Fixer", &words), "Fixer has 3 questions");
    assert_eq!(row()[0].options[1].button_label(), "Leave them");
}

#[test]
fn a_button_shows_all_that_its_reply_says() {
    let button = |label| askmark::QuestionOption::new(label).button_label();
    for label in ["git add .", "cd ..", "go test ./...", "../.."] {
        assert_eq!([button(label.to_owned()), button(format!("`{label}`"))], [label; 2]);
    }
    assert_eq!(button("Keep going ...".into()), "Keep going");
    assert_eq!(
        button("[The `v2` docs](https://example.com/v2)".into()),
        "The v2 docs (https://example.com/v2)"
    );
}

#[test]
fn each_state_has_its_line() {
    let (card, week) = ([Question::open("Why?")], State::Waiting { seconds_left: Some(7 * DAY) });
    assert_eq!(line(&row(), false, week.clone()), "Fixer is waiting for your answer · 7 days left");
    assert_eq!(line(&row(), true, week.clone()), "Waiting for Maya to answer");
    assert_eq!(line(&card, false, week.clone()), "Fixer is asking you · 7 days left");
    assert_eq!(line(&card, true, week), "Waiting for Maya · 7 days left");
    assert_eq!(
        line(&row(), false, State::Answered { answers: Some(vec![answer("A", "")]) }),
        "Maya answered **Fix all 4 on a branch**"
    );
    assert_eq!(
        line(&row(), false, State::Answered { answers: Some(vec![answer("", "**<b>")]) }),
        r"Maya answered **\*\*\<b>**"
    );
    assert_eq!(line(&row(), false, State::Answered { answers: None }), "Maya answered");
    assert_eq!(
        line(&row(), false, State::Expired { seconds: 3 * DAY }),
        "Maya didn't answer within 3 days. Fixer was told."
    );
    assert!(line(&row(), false, State::Expired { seconds: 30 }).contains("within 1 minute."));
    assert_eq!(line(&row(), false, State::Withdrawn), "Fixer withdrew these questions.");
}

#[test]
fn time_left_is_in_one_unit() {
    let cases = [
        (2 * DAY, "2 days"),
        (2 * DAY - 1, "1 day"),
        (DAY, "1 day"),
        (DAY - 1, "23 hours"),
        (2 * HOUR - 1, "1 hour"),
        (HOUR, "1 hour"),
        (HOUR - 1, "Less than an hour"),
        (0, "Less than an hour"),
    ];
    for (seconds, time) in cases {
        assert!(
            line(&row(), false, State::Waiting { seconds_left: Some(seconds) })
                .ends_with(&format!(" · {time} left")),
            "{seconds}"
        );
    }
}

#[test]
fn callers_can_replace_the_words() {
    let words: Words = serde_json::from_str(r#"{"title": "{n} Fragen von {agent}"}"#).unwrap();
    assert_eq!(title(&vec![Question::yes_no("Go?"); 2], "{n}", &words), "2 Fragen von {n}");
}

#[test]
fn only_the_newest_unanswered_question_is_live() {
    use Turn::*;
    assert_eq!(live_question(&[Question, Question, Other, Other]), Some(1));
    for closed in
        [&[Question, Person, Other][..], &[Question, AnsweredQuestion], &[Question, DismissedQuestion], &[]]
    {
        assert_eq!(live_question(closed), None, "{closed:?}");
    }
    assert_eq!(
        liveness(&[Question, Question, Person]),
        [Some(Liveness::Superseded), Some(Liveness::Answered), None]
    );
}
