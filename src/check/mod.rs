//! Limits, the check that holds questions to them, and the format hint.
//!
//! ```
//! use askmark::check::{Limits, Rule, check_input};
//!
//! let findings = check_input("Which color?\nA. Red\nB. Red", &Limits::chat())?;
//! assert_eq!(findings[0].rule, Rule::Structure);
//! # Ok::<(), askmark::Error>(())
//! ```

mod abcd;
mod finding;
mod hint;
mod input;
mod limits;
mod measure;
mod option_rules;
mod text_rules;

pub use abcd::import_abcd;
pub use finding::{Finding, Rule, Severity};
pub use hint::hint;
pub use input::check_input;
pub use limits::Limits;
pub use text_rules::chip_role;

use crate::Question;
use finding::Report;

/// Every finding on the questions of one call. It rewrites nothing.
pub fn check(questions: &[Question], limits: &Limits) -> Vec<Finding> {
    let mut report = Report::new(limits);
    let (count, fewest, most) = (questions.len(), limits.min_questions, limits.max_questions);
    if !(fewest..=most).contains(&count) {
        let remedy = if count < fewest {
            "ask a question, ending in a question mark"
        } else {
            "ask the rest in a later turn"
        };
        report.add(
            Rule::QuestionsPerCall,
            "questions",
            count,
            format!("{fewest} to {most} questions"),
            remedy,
        );
    }
    for (question, number) in questions.iter().take(limits.checked_questions()).zip(1..) {
        report.question = number;
        text_rules::check(question, &mut report);
        option_rules::check(question, &mut report);
    }
    report.findings
}
