//! Reading a reply that askmark wrote.

use std::collections::HashMap;

use super::custom::{self, SKIPPED};
use super::format::{PARAPHRASED, all_skipped, bullet, row_head};
use super::{Reading, sent_labels};
use crate::{Answer, Question};

/// `None` unless `text` has the rows of these very questions.
pub(super) fn read(questions: &[Question], text: &str) -> Option<Reading> {
    if text.starts_with("1. skipped") && text == all_skipped(questions.len()) {
        return Some(Reading::blank(questions));
    }
    let (opening, rows) =
        text.split_once("\n\n").filter(|_| !text.starts_with("1. **")).unwrap_or(("", text));
    if !rows.starts_with("1. **") {
        return None;
    }
    let mut lines = rows.split('\n').peekable();
    let mut answers = Vec::with_capacity(questions.len());
    for (question, number) in questions.iter().zip(1..) {
        lines.next().filter(|&head| head == row_head(question, number))?;
        let bullet = bullet(number);
        let margin = " ".repeat(bullet.len());
        let mut bullets = Vec::new();
        while let Some(first) = lines.next_if(|line| line.starts_with(&bullet)) {
            let mut text = first[bullet.len()..].to_owned();
            while let Some(line) = lines.next_if(|line| line.is_empty() || line.starts_with(&margin)) {
                text.extend(["\n", line.get(margin.len()..).unwrap_or("")]);
            }
            bullets.push(text);
        }
        answers.push(answer(question, &bullets));
    }
    let closing = custom::unescape(&lines.collect::<Vec<_>>().join("\n"));
    let opening = if opening == PARAPHRASED { "" } else { opening };
    let unassigned =
        Some(format!("{opening}\n\n{closing}").trim().to_owned()).filter(|text| !text.is_empty());
    Some(Reading { answers, unassigned, needs_text: Vec::new() })
}

fn answer(question: &Question, bullets: &[String]) -> Answer {
    let mut unpicked: HashMap<_, _> =
        sent_labels(question).iter().map(|label| custom::unescape(label)).zip(&question.options).collect();
    let mut answer = Answer::default();
    for text in
        bullets.iter().map(|text| text.trim_end()).filter(|&text| text != SKIPPED).map(custom::unescape)
    {
        match unpicked.remove(&text).filter(|_| question.can_take(answer.picks.len() + 1)) {
            Some(option) => answer.picks.push(option.key.clone()),
            None => answer.add_custom(&text),
        }
    }
    answer
}
