//! The format hint: the limits as a short text for an agent's first prompt.

use super::text_rules::STATE_LINES;
use super::{Limits, Rule, measure};

const NUMBERS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const REPORTS: [&str; 8] = ["sales", "cost", "stock", "support", "usage", "hiring", "safety", "tax"];
const PERIODS: [&str; 8] =
    ["Daily", "Weekly", "Monthly", "Hourly", "Quarterly", "Yearly", "Fortnightly", "Nightly"];

/// How to ask within `limits`, ending in an example. The example passes all but extreme limits, such as nine options or more.
///
/// ```
/// use askmark::check::{Limits, hint};
///
/// assert!(hint(&Limits::abcd()).contains("two to four options"));
/// ```
pub fn hint(limits: &Limits) -> String {
    let rules: String = instructions(limits).iter().map(|rule| format!("- {rule}\n")).collect();
    let examples: Vec<_> = REPORTS
        .iter()
        .zip(1..)
        .take(limits.min_questions.max(1))
        .map(|(report, number)| example(limits, report, number))
        .collect();
    let opening = "When you need an answer from me, write the question in bold on a line of its own, and its options under it, lettered A, B, C.";
    format!("{opening}\n\n{rules}\nFor example:\n\n{}\n", examples.join("\n\n"))
}

fn instructions(limits: &Limits) -> Vec<String> {
    let needs_meaning = if limits.require_meaning { "Describe every option" } else { "Put any description" };
    let later = limits.later_labels.join("\" or \"");
    let [now, change_later] = STATE_LINES;
    let by_rule = [
        (Rule::Header, format!(
            "Head each question \"<role> Q<n>\" or \"<role> Q<n>/<total>\", in at most {}. The role is {}.",
            count(limits.header_columns, "column"), limits.roles.join(" or "),
        )),
        (Rule::QuestionsPerCall, format!("Ask {} at a time.", between(limits.min_questions, limits.max_questions, "question"))),
        (Rule::Options, format!(
            "Give {}{}.", between(limits.min_options, limits.max_options, "option"),
            if limits.allow_open { ", or none where I should answer in my own words" } else { "" },
        )),
        (Rule::LabelWords, format!("Keep each label to {}.", count(limits.label_words, "word"))),
        (Rule::MeaningSentences, match limits.meaning_sentences {
            0 => "Give no option a description.".into(),
            most => format!("{needs_meaning} after a spaced dash, in at most {}.", count(most, "sentence")),
        }),
        (Rule::DecideLater, format!("End the options with exactly one \"{later}\". It counts as an option.")),
        (Rule::NoBold, "Use no bold inside the text or the options, and none at all in a question tool.".into()),
        (Rule::NeverRecommended, "Never mark or star an option as recommended.".into()),
        (Rule::Register, format!("For the {} role, use no record handles, code spans or commands.", limits.product_role)),
        (Rule::NowAndChangeLater, format!("Add a \"{now}\" line and a \"{change_later}\" line, each with a value or \"not applicable\".")),
        (Rule::ThingFirst, "Show the thing that you ask about first, and make the question the last line before the options.".into()),
        (Rule::EmDashInListItem, "Use no em dash in a list item of the text.".into()),
        (Rule::Rows, format!(
            "Fit each question into {} of {}, of which the frame takes {}.",
            count(limits.rows, "row"), count(limits.columns, "column"), number(limits.frame_rows),
        )),
        (Rule::NoPreview, "Give no option a side preview.".into()),
    ];
    let recommend = (!limits.applies(Rule::NeverRecommended))
        .then_some("If you recommend an option, write \"(recommended)\" after its label.");
    let always = [
        "If I may pick several, say \"select all that apply\".",
        "Add no \"Other\" option: I can always type my own answer.",
    ];
    let applied = by_rule.into_iter().filter(|(rule, _)| limits.applies(*rule)).map(|(_, text)| text);
    applied.chain(recommend.into_iter().chain(always).map(str::to_owned)).collect()
}

fn example(limits: &Limits, report: &str, number: usize) -> String {
    let mut blocks = Vec::new();
    if limits.applies(Rule::Header) {
        let role = limits.roles.iter().min_by_key(|role| role.len());
        blocks.extend(role.map(|role| format!("## {role} Q{number}")));
    }
    if limits.applies(Rule::ThingFirst) {
        blocks.push(format!("The {report} report is ready."));
    }
    if limits.applies(Rule::NowAndChangeLater) {
        blocks.push(format!("{} nobody gets it\n{} at any time", STATE_LINES[0], STATE_LINES[1]));
    }
    let later = limits
        .later_labels
        .iter()
        .find(|label| measure::words(label) <= limits.label_words)
        .filter(|_| limits.applies(Rule::DecideLater));
    let total = (2 + usize::from(later.is_some())).max(limits.min_options).min(limits.max_options.max(2));
    let labels =
        PERIODS.into_iter().take(total - usize::from(later.is_some())).chain(later.map(String::as_str));
    let option = |(label, letter): (&str, char)| {
        let mark =
            if letter == 'A' && !limits.applies(Rule::NeverRecommended) { " (recommended)" } else { "" };
        let meaning = match letter {
            _ if limits.meaning_sentences == 0 => String::new(),
            _ if later.is_some_and(|later| later == label) => " — Nothing is sent for now.".into(),
            _ => format!(" — The team gets a {} email.", label.to_lowercase()),
        };
        format!("{letter}. {label}{mark}{meaning}")
    };
    blocks.push(format!("**How often should the {report} report be sent?**"));
    blocks.push(labels.zip('A'..).map(option).collect::<Vec<_>>().join("\n"));
    blocks.join("\n\n")
}

fn between(fewest: usize, most: usize, unit: &str) -> String {
    if fewest == most { count(most, unit) } else { format!("{} to {}", number(fewest), count(most, unit)) }
}

fn count(amount: usize, unit: &str) -> String {
    format!("{} {unit}{}", number(amount), if amount == 1 { "" } else { "s" })
}

fn number(amount: usize) -> String {
    match (amount, amount % 10) {
        (0..20, _) => NUMBERS[amount].to_owned(),
        (20..100, 0) => TENS[amount / 10 - 2].to_owned(),
        (20..100, units) => format!("{}-{}", TENS[amount / 10 - 2], NUMBERS[units]),
        _ => amount.to_string(),
    }
}
