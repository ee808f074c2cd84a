//! Rules, and what is said when one is broken.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::Limits;
use crate::text::safe_line;

const VALUE_BYTES: usize = 64;

/// A rule of the check. docs/checks.md says when each holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Rule {
    Structure,
    Header,
    QuestionsPerCall,
    Options,
    LabelWords,
    MeaningSentences,
    DecideLater,
    NoBold,
    NeverRecommended,
    Register,
    NowAndChangeLater,
    ThingFirst,
    EmDashInListItem,
    Rows,
    NoPreview,
}

/// Whether a finding refuses the question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// One broken rule. It prints as one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    /// The question's number from 1, or 0 for the whole call.
    pub question: usize,
    /// The part at fault, such as "option 2 label".
    pub part: String,
    /// The rule.
    pub rule: Rule,
    /// Whether it refuses the question.
    pub severity: Severity,
    /// What the part holds, made safe and cut to 64 bytes.
    pub value: String,
    /// What the rule allows.
    pub limit: String,
    /// What to do.
    pub remedy: String,
}

/// The findings so far.
pub(super) struct Report<'a> {
    pub limits: &'a Limits,
    /// The question that the next findings are about.
    pub question: usize,
    pub findings: Vec<Finding>,
}

impl<'a> Report<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, question: 0, findings: Vec::new() }
    }

    /// Adds a finding, if the limits apply its rule.
    pub fn add(
        &mut self,
        rule: Rule,
        part: impl Display,
        value: impl Display,
        limit: impl Display,
        remedy: &str,
    ) {
        if !self.limits.applies(rule) {
            return;
        }
        let value = safe_line(&value.to_string()).into_owned();
        let cut = || format!("{}…", &value[..value.floor_char_boundary(VALUE_BYTES - '…'.len_utf8())]);
        self.findings.push(Finding {
            question: self.question,
            part: part.to_string(),
            rule,
            severity: if rule == Rule::Rows { Severity::Warning } else { Severity::Error },
            value: if value.len() > VALUE_BYTES { cut() } else { value },
            limit: safe_line(&limit.to_string()).into_owned(),
            remedy: safe_line(remedy).into_owned(),
        });
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { question, part, rule, severity, value, limit, remedy } = self;
        severity.serialize(&mut *f)?;
        f.write_str("[")?;
        rule.serialize(&mut *f)?;
        match question {
            0 => write!(f, "] {part}")?,
            _ => write!(f, "] question {question}, {part}")?,
        }
        write!(f, ": \"{value}\"; limit: {limit}; fix: {remedy}")
    }
}
