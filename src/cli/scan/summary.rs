//! The counts behind the summary.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use serde::Serialize;

use crate::transcript::{Row, Totals};
use crate::{Kind, Liveness, Shape, layout};

#[derive(Default, Serialize)]
pub(super) struct Summary {
    #[serde(flatten)]
    pub totals: Totals,
    /// The agent texts and tool calls that ask.
    pub asking: usize,
    pub questions: usize,
    pub kinds: BTreeMap<Kind, usize>,
    pub patterns: BTreeMap<&'static str, usize>,
    pub shapes: BTreeMap<Shape, usize>,
    pub states: BTreeMap<Liveness, usize>,
    /// Of the answered choices with a recommendation, those in which it was picked.
    pub recommendation_taken: Share,
    /// Of the answered choices, those with no pick.
    pub typed_instead: Share,
    pub seconds: f64,
    pub megabytes_per_second: f64,
    /// A later copy of one of these messages may hold its answer.
    #[serde(skip)]
    waiting: HashSet<u64>,
}

#[derive(Default, Serialize)]
pub(super) struct Share {
    pub count: usize,
    pub of: usize,
}

impl Summary {
    pub fn add(&mut self, row: &Row) {
        if !row.duplicate {
            self.add_questions(row);
            self.waiting.extend(row.key.filter(|_| row.state == Liveness::Waiting));
        } else if row.state != Liveness::Waiting && row.key.is_some_and(|key| self.waiting.remove(&key)) {
            *self.states.entry(Liveness::Waiting).or_default() -= 1;
        } else {
            return;
        }
        *self.states.entry(row.state).or_default() += 1;
        let answered = row.questions.iter().map(|asked| &asked.question).zip(&row.answers);
        for (question, answer) in answered.filter(|(question, answer)| {
            question.kind == Kind::Choice && (!answer.is_skipped() || row.unassigned.is_some())
        }) {
            self.typed_instead.add(answer.picks.is_empty());
            let mut recommended = question.options.iter().filter(|option| option.recommended).peekable();
            if recommended.peek().is_some() {
                self.recommendation_taken.add(recommended.any(|option| answer.picks.contains(&option.key)));
            }
        }
    }

    pub fn finish(&mut self, totals: Totals, elapsed: Duration) {
        self.seconds = elapsed.as_secs_f64();
        self.megabytes_per_second = totals.bytes as f64 / 1e6 / self.seconds;
        self.totals = totals;
    }

    fn add_questions(&mut self, row: &Row) {
        self.asking += 1;
        self.questions += row.questions.len();
        *self.shapes.entry(layout(&row.questions, false).shape).or_default() += 1;
        for asked in &row.questions {
            *self.kinds.entry(asked.question.kind).or_default() += 1;
            *self.patterns.entry(asked.pattern.map_or("tool", |pattern| pattern.name())).or_default() += 1;
        }
    }
}

impl Share {
    fn add(&mut self, counts: bool) {
        self.count += usize::from(counts);
        self.of += 1;
    }
}
