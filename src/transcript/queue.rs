//! What a person typed while the agent was busy. It answers no question that came after it.

use std::collections::VecDeque;

pub(super) enum Change {
    Add(String),
    /// The oldest text leaves, most often to be sent.
    Pop,
    /// The person took all of it back.
    Clear,
}

#[derive(Default)]
pub(super) struct Queue {
    questions: usize,
    /// Each text, with the number of questions when it was typed.
    waiting: VecDeque<(String, usize)>,
    /// The texts that have just left, and are older than the last question.
    early: Vec<String>,
}

impl Queue {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Add(text) => self.waiting.push_back((text, self.questions)),
            Change::Pop => {
                let early = self.waiting.pop_front().filter(|(_, questions)| *questions < self.questions);
                self.early.extend(early.map(|(text, _)| text));
            }
            Change::Clear => self.waiting.clear(),
        }
    }

    pub fn count_question(&mut self) {
        self.questions += 1;
        self.early.clear();
    }

    /// Whether `text`, which is being sent, was typed before the last question.
    pub fn is_early(&mut self, text: &str) -> bool {
        self.early.drain(..).any(|early| early == text)
    }
}
