//! The rules on a question's header and text.

use std::sync::LazyLock;

use regex::Regex;

use super::finding::Report;
use super::{Limits, Rule, measure};
use crate::Question;
use crate::text::{QUESTION_MARKS, width};

pub(super) const STATE_LINES: [&str; 2] = ["Now:", "Change later:"];
/// The columns that the frame takes from the text, and from an option.
const TEXT_MARGIN: usize = 4;
const OPTION_MARGIN: usize = 6;

static CHIP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(.+) Q[1-9][0-9]*(?:/[1-9][0-9]*)?$").expect("the pattern is valid"));
static HANDLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u)\b([A-Za-z]+)-[0-9]+\b").expect("the pattern is valid"));
static CODE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"`[^`\n]+`").expect("the pattern is valid"));
static LIST_ITEM: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^\s*(?:[-*+•]|[0-9]+[.)])\s").expect("the pattern is valid"));

/// The role of a header that reads `<role> Q<n>` or `<role> Q<n>/<total>`, however wide it is.
///
/// ```
/// use askmark::check::{Limits, chip_role};
///
/// assert_eq!(chip_role("Product Q10/12", &Limits::abcd()), Some("Product"));
/// assert_eq!(chip_role("Product Q01", &Limits::abcd()), None);
/// ```
pub fn chip_role<'a>(header: &'a str, limits: &Limits) -> Option<&'a str> {
    let role = CHIP.captures(header)?.get(1)?.as_str();
    limits.roles.iter().any(|known| known == role).then_some(role)
}

pub(super) fn check(question: &Question, report: &mut Report) {
    let text = crate::tools::text(question);
    if question.prompt.trim().is_empty() {
        report.add(Rule::Structure, "question", "", "an asking sentence", "write the question");
    }
    type Apply = fn(&Question, &str, &mut Report);
    let rules: [(Rule, Apply); 7] = [
        (Rule::Header, header),
        (Rule::NoBold, no_bold),
        (Rule::Register, register),
        (Rule::NowAndChangeLater, state_lines),
        (Rule::ThingFirst, thing_first),
        (Rule::EmDashInListItem, em_dash),
        (Rule::Rows, rows),
    ];
    let limits = report.limits;
    rules
        .into_iter()
        .filter(|(rule, _)| limits.applies(*rule))
        .for_each(|(_, check)| check(question, &text, report));
}

fn header(question: &Question, _: &str, report: &mut Report) {
    let (limits, header) = (report.limits, question.header.as_deref().unwrap_or(""));
    if chip_role(header, limits).is_none() {
        let limit = format!("<role> Q<n> or <role> Q<n>/<total>, with the role {}", limits.roles.join(", "));
        report.add(Rule::Header, "header", header, limit, "name the role and the question's number");
    } else if width(header) > limits.header_columns {
        report.add(
            Rule::Header,
            "header",
            header,
            format!("{} columns", limits.header_columns),
            "leave the total out",
        );
    }
}

/// Each part that the person reads, with its name. Previews are not among them.
fn parts<'q>(
    question: &'q Question,
    text: &'q str,
    limits: &Limits,
) -> impl Iterator<Item = (String, &'q str)> + use<'q> {
    let options =
        question.options.iter().take(limits.checked_options()).zip(1..).flat_map(|(option, number)| {
            let fields = [
                ("label", Some(&option.label)),
                ("description", option.description.as_ref()),
                ("details", option.details.as_ref()),
            ];
            fields
                .into_iter()
                .filter_map(move |(name, text)| Some((format!("option {number} {name}"), text?.as_str())))
        });
    [("header".to_owned(), question.header.as_deref().unwrap_or("")), ("text".to_owned(), text)]
        .into_iter()
        .chain(options)
}

fn no_bold(question: &Question, text: &str, report: &mut Report) {
    for (part, text) in parts(question, text, report.limits) {
        if let Some(at) = text.find("**").or_else(|| text.find("__")) {
            report.add(Rule::NoBold, part, &text[at..], "no ** or __", "remove the bold marks");
        }
    }
}

fn register(question: &Question, text: &str, report: &mut Report) {
    let limits = report.limits;
    let role = limits.addressee.as_deref().or_else(|| chip_role(question.header.as_deref()?, limits));
    if !role.is_some_and(|role| role.eq_ignore_ascii_case(&limits.product_role)) {
        return;
    }
    let is_listed = |list: &[String], word: &str| {
        list.iter().any(|listed| listed.trim_end_matches('-').eq_ignore_ascii_case(word))
    };
    for (part, text) in parts(question, text, limits) {
        let handle = HANDLE
            .captures_iter(text)
            .find(|handle| is_listed(&limits.handle_prefixes, &handle[1]))
            .and_then(|handle| handle.get(0));
        let is_command = |at: usize, verb: &str| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + verb.len()..].starts_with(char::is_alphanumeric)
        };
        let command = || {
            limits
                .command_verbs
                .iter()
                .find_map(|verb| text.match_indices(verb.as_str()).find(|&(at, verb)| is_command(at, verb)))
        };
        if let Some(found) =
            handle.or_else(|| CODE.find(text)).map(|found| found.as_str()).or_else(|| Some(command()?.1))
        {
            let limit =
                format!("no record handle, code span or command for the {} role", limits.product_role);
            report.add(Rule::Register, part, found, limit, "say it in everyday words");
        }
    }
}

fn state_lines(_: &Question, text: &str, report: &mut Report) {
    for name in STATE_LINES {
        if !text
            .lines()
            .any(|line| line.trim_start().strip_prefix(name).is_some_and(|value| !value.trim().is_empty()))
        {
            let remedy = format!("add the line, if need be as \"{name} not applicable\"");
            report.add(
                Rule::NowAndChangeLater,
                "text",
                "",
                format!("a \"{name}\" line with a value"),
                &remedy,
            );
        }
    }
}

fn thing_first(_: &Question, text: &str, report: &mut Report) {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let last = lines.next_back().unwrap_or("");
    let is_material = |line: &&str| {
        !STATE_LINES.iter().chain([&crate::tools::TYPED_PART]).any(|name| line.starts_with(name))
    };
    if !last.trim_end_matches(['*', '_']).ends_with(QUESTION_MARKS) {
        report.add(
            Rule::ThingFirst,
            "text",
            last,
            "the last line is the question",
            "end with the question and its question mark",
        );
    } else if !lines.any(|line| is_material(&line)) {
        report.add(
            Rule::ThingFirst,
            "text",
            last,
            "some material before the question",
            "first show the thing that you ask about",
        );
    }
}

fn em_dash(_: &Question, text: &str, report: &mut Report) {
    if let Some(item) = text.lines().find(|line| line.contains('—') && LIST_ITEM.is_match(line)) {
        report.add(
            Rule::EmDashInListItem,
            "text",
            item.trim(),
            "no em dash in a list item",
            "use a colon or a comma in every item",
        );
    }
}

fn rows(question: &Question, text: &str, report: &mut Report) {
    let limits = report.limits;
    let options = question
        .options
        .iter()
        .take(limits.checked_options())
        .flat_map(|option| [Some(&option.label), option.description.as_ref()])
        .flatten();
    let option_rows: usize =
        options.map(|text| measure::rows(text, limits.columns.saturating_sub(OPTION_MARGIN))).sum();
    let rows = limits
        .frame_rows
        .saturating_add(measure::rows(text, limits.columns.saturating_sub(TEXT_MARGIN)) + option_rows);
    if rows > limits.rows {
        report.add(
            Rule::Rows,
            "rows",
            rows,
            format!("{} rows of {} columns", limits.rows, limits.columns),
            "shorten the text or the descriptions",
        );
    }
}
