//! What a tool can hold. A missing option would make a wrong menu, so that is an error and not a loss.

use std::collections::HashSet;

use super::wire;
use crate::{Kind, Question};

/// Faults past this many are counted and not named.
const FAULTS_NAMED: usize = 8;

pub(super) struct Capacity {
    pub name: &'static str,
    pub questions: usize,
    /// The fewest and the most options of a choice.
    pub options: (usize, usize),
    pub open: bool,
    pub multi: bool,
    pub previews: bool,
    /// Whether answers come back under their question's text.
    pub keyed_by_text: bool,
}

impl Capacity {
    /// Refuses questions whose answers would come back under one key.
    pub fn check_keys(&self, questions: &[Question]) -> Result<(), String> {
        self.twins(questions).next().map_or(Ok(()), |index| Err(twin_fault(index)))
    }

    /// The indexes of the questions that have an earlier one's key.
    pub fn twins(&self, questions: &[Question]) -> impl Iterator<Item = usize> {
        let key = move |index: usize| {
            if self.keyed_by_text {
                wire::text(&questions[index])
            } else {
                wire::id(&questions[index], index + 1)
            }
        };
        let mut keys = HashSet::new();
        (0..questions.len()).filter(move |&index| !keys.insert(key(index)))
    }

    /// The losses, or else every fault.
    pub fn check(&self, questions: &[Question]) -> Result<Vec<String>, String> {
        let (mut faults, mut losses) = (Vec::new(), Vec::new());
        match questions.len() {
            0 => faults.push("there is no question".to_owned()),
            count if count > self.questions => {
                faults.push(format!("there are {count} questions, and it takes {}", self.questions))
            }
            _ => {}
        }
        for (question, number) in questions.iter().zip(1..) {
            let (count, (fewest, most)) =
                (question.options.len() + usize::from(wire::needs_filler(question)), self.options);
            if question.kind == Kind::Open && !self.open {
                faults.push(format!("question {number} is open, and it takes only choices"));
            } else if question.kind != Kind::Open && count > most {
                faults.push(format!("question {number} has {count} options, and it takes {most}"));
            } else if question.kind != Kind::Open && count < fewest {
                let remedy = if question.hidden.is_empty() { "" } else { ": keep its hidden \"Other\"" };
                faults.push(format!("question {number} has {count} option, and it needs {fewest}{remedy}"));
            }
            if question.multi && !self.multi {
                losses.push(format!("question {number} allows several picks, and {} takes one", self.name));
            }
            if !self.previews && question.options.iter().any(|option| option.preview.is_some()) {
                losses.push(format!("question {number} has previews, and {} shows none", self.name));
            }
        }
        faults.extend(self.twins(questions).map(twin_fault));
        if faults.len() > FAULTS_NAMED {
            let more = format!("and {} more", faults.len() - FAULTS_NAMED);
            faults.splice(FAULTS_NAMED.., [more]);
        }
        if faults.is_empty() { Ok(losses) } else { Err(faults.join("; ")) }
    }
}

fn twin_fault(index: usize) -> String {
    format!("question {} has the text or id of an earlier one, so their answers would mix", index + 1)
}
