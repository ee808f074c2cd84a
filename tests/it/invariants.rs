//! What holds for any input. The property tests and the fuzz targets both assert it.

use std::collections::HashSet;

use askmark::{Answer, Question, ReplyOptions, Saw, format_reply, might_ask, parse, read_answers};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub fn assert_parse(text: &str) {
    let parsed = parse(text);
    assert_eq!(parsed.control.is_some(), !parsed.questions.is_empty(), "{text:?}");
    let Some(control) = parsed.control.clone() else { return };
    assert!(might_ask(text), "{text:?}");
    for found in &parsed.questions {
        assert!(
            text.get(found.span.clone()).is_some_and(|span| !span.is_empty()),
            "span {:?} of {text:?}",
            found.span
        );
        let question = &found.question;
        let keys: HashSet<_> =
            question.options.iter().map(|option| &option.key).chain(&question.custom_key).collect();
        assert!(keys.len() == question.options.len() + 1 || question.options.is_empty(), "keys of {text:?}");
    }

    assert_between_blocks(text, control.start);
    assert_between_blocks(text, control.end);
    assert_no_word_lost(&text[control], &parsed.into_questions());
}

fn assert_between_blocks(text: &str, cut: usize) {
    // askmark reads a no-break space as a space and skips a byte order mark. CommonMark does neither.
    if text.contains(['\u{A0}', '\u{FEFF}']) {
        return;
    }
    // A lone CR ends a line in CommonMark, which pulldown-cmark misses inside code.
    let with_line_feeds =
        text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
    // Tabs may follow a closing fence too, and there it takes only spaces.
    let spaced = |line: &str| {
        let (words, end) = line.split_at(line.trim_end_matches([' ', '\t', '\r', '\n']).len());
        words.to_owned() + &end.replace('\t', " ")
    };
    let plain: String = with_line_feeds.split_inclusive('\n').map(spaced).collect();
    let mut depth = 0;
    for (event, block) in Parser::new_ext(&plain, Options::ENABLE_TABLES).into_offset_iter() {
        let has_text = |part: &str| !part.trim().is_empty();
        // pulldown-cmark counts a link definition after a list as part of it.
        if depth == 0 && block.contains(&cut) && !text[cut..].trim_start().starts_with('[') {
            assert!(
                !has_text(&text[block.start..cut]) || !has_text(&text[cut..block.end]),
                "cut at {cut} in {text:?}"
            );
        }
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
    }
}

fn assert_no_word_lost(replaced: &str, questions: &[Question]) {
    let options = questions.iter().flat_map(|question| question.options.iter().chain(&question.hidden));
    let from_options = options
        .clone()
        .flat_map(|option| [Some(&option.label), option.description.as_ref(), option.details.as_ref()]);
    let fields = questions
        .iter()
        .flat_map(|question| [Some(&question.prompt), question.details.as_ref()])
        .chain(from_options);
    let fields = fields.flatten().cloned().collect::<Vec<_>>().join("\n");
    let is_recommended = options.clone().any(|option| option.recommended);
    for line in replaced.split(['\n', '\r']) {
        let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        // The first words may be a marker, as in "1. Option A". A recommendation mark becomes a flag.
        let lost: Vec<_> = words.enumerate().filter(|(_, word)| !fields.contains(word)).collect();
        let after_marker =
            lost.iter().enumerate().filter(|(count, (place, _))| place > count && *place > 2).count();
        assert!(
            after_marker <= if is_recommended { 3 } else { 0 } && lost.len() <= 6,
            "{lost:?} lost from {replaced:?}"
        );
    }
}

/// The reply is one list, with a bold line for each question and a bullet for each answer, and it reads back.
pub fn assert_reply(questions: &[Question], answers: &[Answer], options: &ReplyOptions) {
    let reply = format_reply(questions, answers, options).unwrap();
    let typed = |answer: &Answer| {
        let text = answer.custom.as_deref().unwrap_or("").replace("\r\n", "\n").replace('\r', "\n");
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    };
    if !answers.iter().all(Answer::is_skipped) {
        let bullets: Vec<_> = answers
            .iter()
            .map(|answer| (answer.picks.len() + usize::from(typed(answer).is_some())).max(1))
            .collect();
        assert_eq!(bullets_by_row(&reply), bullets, "{reply}");
    }
    let read = read_answers(questions, &reply, Saw::Keys);
    for (given, read) in answers.iter().zip(&read.answers) {
        let is_label =
            read.custom.is_none() && read.picks.len() == given.picks.len() + 1 && typed(given).is_some();
        assert!(
            is_label || (&read.picks, &read.custom) == (&given.picks, &typed(given)),
            "{read:?} for {given:?} from {reply:?}"
        );
    }
}

fn bullets_by_row(reply: &str) -> Vec<usize> {
    let (mut rows, mut lists, mut depth) = (Vec::new(), 0, 0);
    let mut events = Parser::new(reply)
        .filter(|event| !matches!(event, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph)));
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::List(first)) => {
                assert!(depth == 0 && first == Some(1), "a forged list in {reply:?}");
                (lists, depth) = (lists + 1, 1);
            }
            Event::End(TagEnd::List(_)) => depth -= 1,
            Event::Start(Tag::Item) if depth == 1 => {
                assert_eq!(events.next(), Some(Event::Start(Tag::Strong)), "{reply:?}");
                let after_text = events.find(|event| !matches!(event, Event::Text(_) | Event::Code(_)));
                assert_eq!(
                    (after_text, events.next()),
                    (Some(Event::End(TagEnd::Strong)), Some(Event::Start(Tag::List(None)))),
                    "{reply:?}"
                );
                depth = 2;
                rows.push(0);
            }
            Event::Start(Tag::Item) => *rows.last_mut().unwrap() += 1,
            _ => {}
        }
    }
    assert_eq!(lists, 1, "{reply:?}");
    rows
}

/// Typed text gives answers that can be sent. Where it picks nothing, none of its words is dropped.
pub fn assert_typed(questions: &[Question], text: &str, saw: Saw) {
    let reading = read_answers(questions, text, saw);
    let options = ReplyOptions { unassigned: reading.unassigned.clone(), ..ReplyOptions::default() };
    let reply = format_reply(questions, &reading.answers, &options).unwrap();
    let picks_nothing = reading.answers.iter().all(|answer| answer.picks.is_empty());
    let has_other = saw == Saw::Keys || questions.iter().any(|question| !question.hidden.is_empty());
    if picks_nothing && !has_other && !text.contains("1. ") {
        let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
        assert!(words.all(|word| reply.contains(word)), "{text:?} became {reply:?}");
    }
}
