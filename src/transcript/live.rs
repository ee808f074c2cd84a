//! The rows of a conversation that the person can still answer, at once or after a rewind.

use std::collections::VecDeque;

use super::Row;
use super::branches::{Branches, KEPT};
use super::event::{Outcome, Rewinds};
use crate::tools::Call;
use crate::{Answer, Liveness, Reading, Saw, read_answers};

/// The tool calls that can wait for their results at once.
const OPEN_CALLS: usize = 16;
/// How often rewinds can reopen one row. Each reply reads all of its questions again.
const REOPENINGS: u8 = 32;

#[derive(Default)]
pub(super) struct Live {
    branches: Branches,
    /// One question in prose, or tool calls that were made together.
    open: Vec<Held>,
    /// The rows that have been retired, each with the count of records until then.
    retired: VecDeque<(usize, Held)>,
    asked: usize,
}

struct Held {
    row: Box<Row>,
    number: usize,
    /// The tool call, with its id.
    call: Option<(String, Box<Call>)>,
    /// A row that was reopened waits, and keeps its answer until it gets another.
    is_waiting: bool,
    has_result: bool,
    reopenings: u8,
}

impl Live {
    pub fn ask(&mut self, row: Box<Row>, call: Option<(String, Box<Call>)>) {
        let is_parallel = call.is_some() && self.open.iter().any(|held| held.pending_call().is_some());
        if !is_parallel || self.open.len() >= OPEN_CALLS {
            self.retire(Liveness::Superseded);
        }
        self.asked += 1;
        self.open.push(Held {
            row,
            number: self.asked,
            call,
            is_waiting: true,
            has_result: false,
            reopenings: 0,
        });
    }

    /// Takes back a question in prose, of which a longer form has come.
    pub fn take_prose(&mut self) -> Option<Box<Row>> {
        self.open.pop_if(|held| held.call.is_none()).map(|held| held.row)
    }

    pub fn reply(&mut self, text: String) {
        if let Some(held) = self.open.iter_mut().rfind(|held| held.is_waiting) {
            held.reply(text);
        }
        self.retire(Liveness::Answered);
    }

    pub fn end_call(&mut self, id: &str, outcome: Outcome) {
        let Some(held) = self.open.iter_mut().rfind(|held| held.pending_call() == Some(id)) else { return };
        held.end_call(outcome);
        if !self.open.iter().any(|held| held.is_waiting) {
            self.retire(Liveness::Answered);
        }
    }

    pub fn add_node(&mut self, id: Option<u64>, parent: Option<u64>, rewinds: Rewinds) {
        let waiting = self.branches.add(id, parent, rewinds, self.waiting());
        self.rewind(waiting);
    }

    pub fn has_node(&self, id: u64) -> bool {
        self.branches.age_of(id).is_some()
    }

    pub fn undo(&mut self, turns: usize) {
        let waiting = self.branches.undo(turns, self.waiting());
        self.rewind(waiting);
    }

    /// The number of the row that a reply would answer.
    fn waiting(&self) -> Option<usize> {
        self.open.iter().rfind(|held| held.is_waiting).map(|held| held.number)
    }

    /// Goes back to when the row with this number was waiting, or none was.
    fn rewind(&mut self, waiting: Option<usize>) {
        if waiting == self.waiting() {
            return;
        }
        self.retire(Liveness::Superseded);
        let was_waiting =
            |(_, held): &(usize, Held)| Some(held.number) == waiting && held.reopenings < REOPENINGS;
        let retired = self.retired.iter().rposition(was_waiting).and_then(|at| self.retired.remove(at));
        self.open.extend(retired.map(|(_, held)| held.reopened()));
    }

    /// Closes the open rows. Those that still wait get `state`.
    pub fn retire(&mut self, state: Liveness) {
        for mut held in self.open.drain(..) {
            if held.is_waiting {
                held.close(state);
            }
            self.retired.push_back((self.branches.count, held));
        }
    }

    /// The oldest row that nothing can change any more.
    pub fn next_settled(&mut self) -> Option<Row> {
        let is_full = self.retired.len() > KEPT;
        let is_settled =
            |(retired_at, _): &mut (usize, Held)| is_full || !self.branches.can_reach(*retired_at);
        self.retired.pop_front_if(is_settled).map(|(_, held)| *held.row)
    }

    /// Every row, as the end of the conversation leaves it.
    pub fn end(&mut self) -> impl Iterator<Item = Row> {
        self.retire(Liveness::Waiting);
        self.branches = Branches::default();
        self.retired.drain(..).map(|(_, held)| *held.row)
    }
}

impl Held {
    /// The id of its call, until the result comes.
    fn pending_call(&self) -> Option<&str> {
        self.call.as_ref().filter(|_| !self.has_result).map(|(id, _)| id.as_str())
    }

    fn reply(&mut self, text: String) {
        let questions: Vec<_> = self.row.questions.iter().map(|asked| asked.question.clone()).collect();
        self.answer(read_answers(
            &questions,
            &text,
            if self.call.is_some() { Saw::Keys } else { Saw::Markers },
        ));
        self.row.reply = Some(text);
    }

    fn end_call(&mut self, outcome: Outcome) {
        self.has_result = true;
        let Outcome::Shown { result, words } = outcome else {
            return self.close(Liveness::Superseded);
        };
        let reading = self.call.as_ref().and_then(|(_, call)| call.read_result(&result).ok());
        let says_something = |reading: &Reading| {
            reading.unassigned.is_some() || !reading.answers.iter().all(Answer::is_skipped)
        };
        match (reading.filter(says_something), words) {
            (Some(reading), _) => self.answer(reading),
            (None, Some(words)) if !words.is_empty() => self.reply(words),
            // A refusal or a timeout leaves the question to the person's next message.
            _ => {}
        }
    }

    fn answer(&mut self, Reading { answers, unassigned, .. }: Reading) {
        let row = &mut self.row;
        (row.state, row.reply, row.answers, row.unassigned) = (Liveness::Answered, None, answers, unassigned);
        self.is_waiting = false;
    }

    /// Ends its wait with no words to read.
    fn close(&mut self, state: Liveness) {
        if state == Liveness::Answered {
            self.answer(Reading::default());
        } else if self.row.state != Liveness::Answered {
            self.row.state = state;
        }
        self.is_waiting = false;
    }

    fn reopened(self) -> Self {
        Self { is_waiting: true, has_result: false, reopenings: self.reopenings + 1, ..self }
    }
}
