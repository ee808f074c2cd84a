//! The rows of a conversation that the person can still answer, at once or after a rewind.

use std::collections::VecDeque;

use serde_json::Value;

use super::Row;
use super::branches::Branches;
use crate::tools::Call;
use crate::{Answer, Liveness, Reading, Saw, Turn, read_answers};

/// The tool calls that can wait for their results at once.
const OPEN_CALLS: usize = 16;

#[derive(Default)]
pub(super) struct Live {
    pub branches: Branches,
    /// One question in prose, or tool calls that were made together.
    open: Vec<Held>,
    /// The rows that have been retired, each after the place at which it was.
    retired: VecDeque<(usize, Held)>,
}

struct Held {
    row: Box<Row>,
    place: usize,
    call: Option<Box<Call>>,
    /// The id of its call, until the result comes.
    pending: Option<String>,
}

impl Live {
    pub fn ask(&mut self, row: Box<Row>, call: Option<(String, Box<Call>)>) {
        let is_parallel = call.is_some() && self.open.iter().all(|held| held.pending.is_some());
        if !is_parallel || self.open.len() >= OPEN_CALLS {
            self.retire(Turn::Question);
        }
        let (pending, call) = call.unzip();
        self.open.push(Held { row, place: self.branches.now, call, pending });
    }

    /// Takes back a question in prose, of which a longer form has come.
    pub fn take_prose(&mut self) -> Option<Box<Row>> {
        self.open.pop_if(|held| held.call.is_none()).map(|held| held.row)
    }

    pub fn reply(&mut self, text: String) {
        if let Some(Held { row, call, .. }) = self.open.iter_mut().rfind(|held| held.is_waiting()) {
            let questions: Vec<_> = row.questions.iter().map(|asked| asked.question.clone()).collect();
            let saw = if call.is_some() { Saw::Keys } else { Saw::Markers };
            row.set_answers(read_answers(&questions, &text, saw));
            row.reply = Some(text);
        }
        self.retire(Turn::Person);
    }

    /// With no result, the call failed before anyone saw it.
    pub fn end_call(&mut self, id: &str, result: Option<&Value>) {
        let Some(held) = self.open.iter_mut().rfind(|held| held.pending.as_deref() == Some(id)) else {
            return;
        };
        held.pending = None;
        match result.zip(held.call.as_ref()).map(|(result, call)| call.read_result(result)) {
            Some(Ok(reading)) if says_something(&reading) => held.row.set_answers(reading),
            // A refusal or a timeout leaves the question to the person's next message.
            Some(_) => {}
            None => held.row.state = Liveness::Superseded,
        }
        if !self.open.iter().any(Held::is_waiting) {
            self.retire(Turn::Person);
        }
    }

    /// Goes back to how things stood after the record at `place`.
    pub fn rewind(&mut self, place: usize) {
        if self.open.last().is_some_and(|held| held.place <= place) {
            return;
        }
        self.retire(Turn::Question);
        let kept = self.retired.partition_point(|(retired_at, _)| *retired_at <= place);
        for (retired_at, mut held) in self.retired.split_off(kept) {
            if held.place <= place && (held.call.is_none() || held.row.reply.is_some()) {
                held.row.clear_answers();
                self.open.push(held);
            } else {
                self.retired.push_back((retired_at, held));
            }
        }
    }

    pub fn retire(&mut self, turn: Turn) {
        for mut held in self.open.drain(..) {
            if held.is_waiting() {
                held.row.state = turn.retires_as().unwrap_or(held.row.state);
            }
            self.retired.push_back((self.branches.now, held));
        }
    }

    /// The oldest row that nothing can change any more.
    pub fn next_settled(&mut self) -> Option<Row> {
        let is_settled = |(retired_at, _): &mut (usize, Held)| !self.branches.can_reach(*retired_at);
        self.retired.pop_front_if(is_settled).map(|(_, held)| *held.row)
    }

    /// Every row, as the end of the conversation leaves it.
    pub fn end(&mut self) -> impl Iterator<Item = Row> {
        self.retire(Turn::Other);
        self.branches = Branches::default();
        self.retired.drain(..).map(|(_, held)| *held.row)
    }
}

fn says_something(reading: &Reading) -> bool {
    reading.unassigned.is_some() || !reading.answers.iter().all(Answer::is_skipped)
}

impl Held {
    fn is_waiting(&self) -> bool {
        self.row.state == Liveness::Waiting
    }
}

impl Row {
    fn set_answers(&mut self, reading: Reading) {
        (self.state, self.answers, self.unassigned) =
            (Liveness::Answered, reading.answers, reading.unassigned);
    }

    fn clear_answers(&mut self) {
        (self.state, self.reply, self.answers, self.unassigned) = (Liveness::Waiting, None, Vec::new(), None);
    }
}
