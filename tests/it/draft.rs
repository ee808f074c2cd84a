use askmark::{
    Action, Answer, Draft, DraftSettings, DraftView, ParseOptions, Phase, Question, Words, parse_with,
};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{answer, questions, seeded};

const ONE: &str = "Which color?\nA. Red\nB. Other\nC. Blue (recommended)";
const THREE: &str = "1. Which color?\n   A. Red\n   B. Blue (recommended)\n2. Which sizes? (pick any)\n   A. Small\n   B. Large\n3. What is its name?";
const SPACE: Action = Action::Space { add: false };

fn pick(key: &str, add: bool) -> Action {
    Action::Pick { key: key.into(), add }
}

fn typing(text: &str, add: bool) -> Action {
    Action::Custom { text: Some(text.into()), add }
}

/// The view after the actions, and everything that was sent.
fn play_with(message: &str, settings: DraftSettings, actions: &[Action]) -> (DraftView, Vec<Vec<Answer>>) {
    let questions = questions(message);
    let mut draft = Draft::new(&questions, settings);
    let sent = actions.iter().filter_map(|action| draft.apply(&questions, action.clone()).unwrap()).collect();
    (draft.view(&questions, &Words::default()).unwrap(), sent)
}

fn play(message: &str, actions: &[Action]) -> (DraftView, Vec<Vec<Answer>>) {
    play_with(message, DraftSettings::default(), actions)
}

#[test]
fn no_takes_the_place_of_yes_in_every_mode() {
    let actions = [pick("Y", true), typing("soon", true), Action::ToggleMulti, pick("N", true), Action::Send];
    assert_eq!(play("Ship it?", &actions).1, [[answer("N", "soon")]]);
}

#[test]
fn single_mode_replaces_and_multi_mode_or_shift_goes_beside() {
    let cases = [
        (vec![pick("A", false), pick("B", false)], answer("B", "")),
        (vec![typing("teal", false), pick("A", false)], answer("A", "")),
        (vec![pick("A", false), typing("teal", false)], answer("", "teal")),
        (vec![pick("A", false), Action::Custom { text: None, add: false }], answer("", "")),
        (vec![pick("A", false), pick("B", true)], answer("A B", "")),
        (vec![pick("A", false), typing("t", true), typing("teal", false)], answer("A", "teal")),
        (
            vec![
                Action::ToggleMulti,
                pick("A", false),
                pick("B", false),
                pick("A", false),
                typing("teal", false),
            ],
            answer("B", "teal"),
        ),
    ];
    for (actions, expected) in cases {
        assert_eq!(play(ONE, &actions).0.steps[0].answer, expected, "{actions:?}");
    }
}

#[test]
fn only_a_single_pick_moves_on_and_each_question_keeps_its_text() {
    assert_eq!(play(THREE, &[pick("A", false), pick("A", false)]).0.position, "2/3");
    let (view, _) =
        play(THREE, &[typing("teal", false), Action::Next, typing("huge", false), Action::Previous]);
    assert_eq!(
        (view.steps[0].typing.as_deref(), view.steps[1].typing.as_deref()),
        (Some("teal"), Some("huge"))
    );
}

#[test]
fn space_picks_and_then_sends() {
    assert!(play(ONE, &[SPACE]).1.is_empty());
    assert!(play(ONE, &[SPACE, Action::Space { add: true }]).1.is_empty());
    assert_eq!(play(ONE, &[SPACE, SPACE]).1, [[answer("B", "")]]);
    let plain = DraftSettings { highlight_recommended: false, ..DraftSettings::default() };
    assert_eq!(play_with(ONE, plain, &[SPACE, SPACE]).1, [[answer("A", "")]]);
}

#[test]
fn accepting_recommendations_leaves_given_answers_alone() {
    assert_eq!(play(THREE, &[Action::AcceptRecommended]).0.steps[0].answer, answer("B", ""));
    assert_eq!(
        play(THREE, &[pick("A", false), Action::AcceptRecommended]).0.steps[0].answer,
        answer("A", "")
    );
}

#[test]
fn a_partial_set_is_confirmed_and_cancelling_goes_to_what_is_open() {
    let partial = [Action::Next, pick("A", false), Action::Next, Action::Send];
    let (view, sent) = play(THREE, &partial);
    assert_eq!((view.phase, view.skipped_behind, sent.len()), (Phase::Confirming, 1, 0));
    assert_eq!(view.unanswered.unwrap(), "Questions 1 and 3 are still unanswered");
    assert_eq!(play(THREE, &[&partial[..], &[Action::Cancel]].concat()).0.step, 0);
    assert_eq!(play(THREE, &[&partial[..], &[Action::Confirm]].concat()).1.len(), 1);
    assert_eq!(
        play_with(THREE, DraftSettings { confirm_partial: false, ..DraftSettings::default() }, &partial)
            .1
            .len(),
        1
    );
    assert_eq!(play(THREE, &[SPACE, SPACE]).0.unanswered.unwrap(), "Question 3 is still unanswered");
}

#[test]
fn a_lone_question_is_not_sent_unanswered() {
    assert_eq!(play(ONE, &[]).0.refusal, None);
    assert_eq!(play(ONE, &[Action::Send, Action::Confirm]).1.len(), 0);
    assert_eq!(play(ONE, &[Action::Send]).0.refusal.unwrap(), "Choose an option first.");
    assert_eq!(
        play("What is its name?", &[typing(" ", false), Action::Send]).0.refusal.unwrap(),
        "Type an answer first."
    );
}

#[test]
fn it_is_sent_once_and_a_failed_send_gives_the_answers_back() {
    assert_eq!(play(ONE, &[SPACE, Action::Send, pick("A", false), Action::Send]).1, [[answer("B", "")]]);
    assert_eq!(
        play(ONE, &[SPACE, Action::Send, Action::SendFailed, Action::Send]).1,
        [[answer("B", "")], [answer("B", "")]]
    );
}

const SAVED_VERSION_1: &str = r#"{"version":1,"settings":{"confirm_partial":true,"highlight_recommended":true},"phase":"editing",
    "step":0,"entries":[{"prompt":"Which color?","picks":["Blue"],"custom":"dark","multi":true}]}"#;

#[test]
fn a_draft_saved_in_format_1_opens_with_or_without_the_other_option() {
    let draft: Draft = serde_json::from_str(SAVED_VERSION_1).unwrap();
    assert_eq!(draft.answers(&questions(ONE)).unwrap(), [answer("B", "dark")]);
    let kept = parse_with(ONE, ParseOptions { keep_other: true }).into_questions();
    assert_eq!(draft.answers(&kept).unwrap(), [answer("C", "dark")]);
}

#[test]
fn a_draft_that_does_not_fit_is_an_error() {
    let fits = |saved: &str, questions: &[Question]| {
        serde_json::from_str::<Draft>(saved).unwrap().answers(questions).is_ok()
    };
    for message in ["Which color?\nA. Red\nB. Green", "Which shade?\nA. Red\nB. Blue", THREE, "No question."]
    {
        assert!(!fits(SAVED_VERSION_1, &questions(message)), "{message}");
    }
    for (from, to) in [
        (r#""version":1"#, r#""version":2"#),
        (r#""step":0"#, r#""step":1"#),
        (r#"["Blue"]"#, r#"["Blue","Blue"]"#),
    ] {
        assert!(!fits(&SAVED_VERSION_1.replace(from, to), &questions(ONE)), "{to}");
    }
}

fn action() -> impl Strategy<Value = Action> {
    use Action::*;
    prop_oneof![
        (select(&["A", "B", "Z"][..]), any::<bool>()).prop_map(|(key, add)| pick(key, add)),
        (select(&["", " ", "teal"][..]), any::<bool>()).prop_map(|(text, add)| typing(text, add)),
        any::<bool>().prop_map(|add| Space { add }),
        select(vec![ToggleMulti, AcceptRecommended, Next, Previous, Send, Confirm, Cancel, SendFailed]),
    ]
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn what_is_shown_as_picked_is_what_is_sent(actions in prop::collection::vec(action(), 0..40)) {
        let questions = questions(THREE);
        let mut draft = Draft::new(&questions, DraftSettings::default());
        for action in actions {
            let shown = draft.view(&questions, &Words::default()).unwrap();
            let before = draft.clone();
            match draft.apply(&questions, action) {
                Ok(Some(sent)) => {
                    prop_assert_ne!(shown.phase, Phase::Sent);
                    prop_assert_eq!(sent, shown.steps.into_iter().map(|step| step.answer).collect::<Vec<_>>());
                }
                Ok(None) => {}
                Err(_) => prop_assert_eq!(&draft, &before),
            }
            draft = serde_json::from_value(serde_json::to_value(&draft).unwrap()).unwrap();
        }
    }
}

#[test]
fn options_with_no_keys_of_their_own_are_refused() {
    for keys in [["", ""], ["y", "Y"], ["A", ""]] {
        let mut asked = questions("Which?\nA. Keep\nB. Drop");
        asked[0].options.iter_mut().zip(keys).for_each(|(option, key)| option.key = key.into());
        let error = Draft::new(&asked, DraftSettings::default()).view(&asked, &Words::default()).unwrap_err();
        assert!(error.to_string().contains("`key` of its own"), "{error}");
        let answers = [Answer { picks: vec![keys[0].into()], custom: None }];
        assert!(askmark::format_reply(&asked, &answers, &Default::default()).is_err());
    }
}
