//! The rules on a question's options.

use std::collections::HashSet;

use super::finding::Report;
use super::{Rule, measure};
use crate::tools::{TYPED_PART, text};
use crate::{Kind, Question, QuestionOption};

const STARS: [char; 4] = ['*', '★', '☆', '⭐'];

pub(super) fn check(question: &Question, report: &mut Report) {
    let limits = report.limits;
    if question.kind == Kind::Open && limits.allow_open {
        return;
    }
    count(question, report);
    decide_later(question, report);
    let mut labels = HashSet::new();
    for (index, option) in question.options.iter().take(limits.checked_options()).enumerate() {
        let name = format!("option {}", index + 1);
        if option.label.trim().is_empty() {
            report.add(Rule::Structure, format!("{name} label"), "", "a label", "name the option");
        } else if !labels.insert(option.label.trim().to_lowercase()) {
            report.add(
                Rule::Structure,
                format!("{name} label"),
                &option.label,
                "labels that differ",
                "reword or remove it",
            );
        }
        lengths(option, &name, report);
        let label = option.label.trim().trim_end_matches('\u{FE0F}');
        let is_starred = !label.contains("**") && (label.starts_with(STARS) || label.ends_with(STARS));
        if option.recommended || is_starred || label.to_lowercase().contains("(recommended)") {
            report.add(
                Rule::NeverRecommended,
                format!("{name} label"),
                &option.label,
                "no recommendation",
                "remove the mark",
            );
        }
        if let Some(preview) = &option.preview {
            report.add(
                Rule::NoPreview,
                format!("{name} preview"),
                preview,
                "no preview",
                "move it into the text",
            );
        }
    }
}

fn count(question: &Question, report: &mut Report) {
    let (count, fewest, most) =
        (question.options.len(), report.limits.min_options, report.limits.max_options);
    // The free-text answer stands in for a hidden "Other".
    let typed_parts = usize::from(text(question).contains(TYPED_PART) || !question.hidden.is_empty());
    if count + typed_parts < fewest || count > most {
        let remedy = if count > most { "merge options, or split the question" } else { "add an option" };
        report.add(Rule::Options, "options", count, format!("{fewest} to {most} options"), remedy);
    }
}

fn decide_later(question: &Question, report: &mut Report) {
    let labels = &report.limits.later_labels;
    let is_later = |option: &&QuestionOption| {
        labels.iter().any(|label| label.to_lowercase() == option.plain_label().to_lowercase())
    };
    let last = question.options.last();
    if report.limits.applies(Rule::DecideLater)
        && (question.options.iter().filter(is_later).count() != 1 || last.filter(is_later).is_none())
    {
        let limit = format!("exactly one \"{}\", as the last option", labels.join("\" or \""));
        report.add(
            Rule::DecideLater,
            "last option",
            last.map_or("", |option| &option.label),
            limit,
            "end the options with it, once",
        );
    }
}

fn lengths(option: &QuestionOption, name: &str, report: &mut Report) {
    let limits = report.limits;
    let words = measure::words(&option.plain_label());
    if words > limits.label_words {
        let limit = format!("1 to {} words, and it has {words}", limits.label_words);
        report.add(
            Rule::LabelWords,
            format!("{name} label"),
            &option.label,
            limit,
            "move the rest into the description",
        );
    }
    let description = option.description.as_deref().unwrap_or("");
    match measure::sentences(description) {
        0 if limits.require_meaning => {
            report.add(
                Rule::MeaningSentences,
                format!("{name} description"),
                "",
                "a description",
                "say what picking it means",
            );
        }
        count if count > limits.meaning_sentences => {
            let limit = format!("{} sentences, and it has {count}", limits.meaning_sentences);
            report.add(
                Rule::MeaningSentences,
                format!("{name} description"),
                description,
                limit,
                "shorten it",
            );
        }
        _ => {}
    }
}
