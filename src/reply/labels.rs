//! The words by which a pick is sent, which tell it from every other option of its question.

use std::collections::{HashMap, HashSet};

use crate::text::contained;
use crate::{Answer, Error, Question, QuestionOption};

/// Keys past this many are left out of an error.
const KEYS_LISTED: usize = 30;

/// Each option's label, with as much more as it takes to be unique, as inline markdown.
pub(crate) fn sent_labels(question: &Question) -> Vec<String> {
    let additions: [fn(&QuestionOption) -> Option<&str>; 3] = [
        |option| option.description.as_deref(),
        |option| option.details.as_deref(),
        |option| Some(&option.key),
    ];
    let mut labels: Vec<_> = question.options.iter().map(|option| contained(&option.label)).collect();
    for addition in additions {
        let mut uses: HashMap<String, usize> = HashMap::new();
        labels.iter().for_each(|label| *uses.entry(label.to_lowercase()).or_default() += 1);
        // A label such as "A" would read as a letter.
        let is_unclear = |label: &str, option: &QuestionOption| {
            uses[&label.to_lowercase()] > 1 || label.is_empty() || option.marker.as_deref() == Some(label)
        };
        for (label, option) in
            labels.iter_mut().zip(&question.options).filter(|(label, option)| is_unclear(label, option))
        {
            if let Some(more) = addition(option).map(contained).filter(|more| !more.is_empty()) {
                *label = if label.is_empty() { more } else { format!("{label} — {more}") };
            }
        }
    }
    // What was added may spell another option's label. Keys on all of them cannot.
    if labels.iter().map(|label| label.to_lowercase()).collect::<HashSet<_>>().len() < labels.len() {
        labels
            .iter_mut()
            .zip(&question.options)
            .for_each(|(label, option)| label.extend([" — ", &option.key]));
    }
    labels
}

/// The indexes of the picked options, in the options' order. `number` is the question's, for the error.
pub(crate) fn picked(question: &Question, answer: &Answer, number: usize) -> Result<Vec<usize>, Error> {
    let indexes = key_indexes(question, number)?;
    let index = |key: &String| {
        indexes.get(&key.to_uppercase()).copied().ok_or_else(|| unknown_key(question, key, number))
    };
    let mut picked = answer.picks.iter().map(index).collect::<Result<Vec<usize>, _>>()?;
    picked.sort_unstable();
    picked.dedup();
    if !question.can_take(picked.len()) {
        return Err(Error::new(format!("question {number} takes yes or no, and not both")));
    }
    Ok(picked)
}

/// Each option's index by its key. Questions that a program wrote may lack keys, and then a pick is unsure.
pub(crate) fn key_indexes(question: &Question, number: usize) -> Result<HashMap<String, usize>, Error> {
    let indexes: HashMap<_, _> =
        question.options.iter().map(|option| option.key.to_uppercase()).zip(0..).collect();
    if indexes.len() < question.options.len() || indexes.contains_key("") {
        let fault = format!("question {number} needs a `key` of its own on each option, such as A, B and C");
        return Err(Error::new(fault));
    }
    Ok(indexes)
}

fn unknown_key(question: &Question, key: &str, number: usize) -> Error {
    let keys: Vec<_> = question.options.iter().take(KEYS_LISTED).map(|option| option.key.as_str()).collect();
    let remedy = match keys.len() {
        0 => "it takes only custom text".to_owned(),
        listed if listed < question.options.len() => format!("its keys are {} and so on", keys.join(", ")),
        _ => format!("its keys are {}", keys.join(", ")),
    };
    Error::new(format!("question {number} has no option {key:.20?}: {remedy}"))
}
