//! The rows of the screen: the message, with the current question where its control goes.

use std::ops::Range;

use anstyle::Style;

use super::session::{Mode, Session};
use crate::cli::output::{BOLD, DIM, GOOD, WARNING, styled_rows};
use crate::text::{width, with_targets};
use crate::{Kind, Phase, QuestionOption};

pub(super) struct Screen<'a> {
    /// The message before and after the control.
    texts: [&'a str; 2],
    /// Whether the control stands in for part of the message, and so has to show the details.
    replaces_text: bool,
    /// A width, and `texts` wrapped to it.
    wrapped: (usize, [Vec<String>; 2]),
}

/// Styled rows that fit a width.
struct Rows {
    rows: Vec<String>,
    columns: usize,
    shows_details: bool,
}

impl<'a> Screen<'a> {
    pub fn new(text: &'a str, control: Range<usize>) -> Self {
        Self {
            texts: [&text[..control.start], &text[control.end..]],
            replaces_text: !control.is_empty(),
            wrapped: Default::default(),
        }
    }

    pub fn lines(&mut self, session: &mut Session, columns: usize, height: usize) -> Vec<String> {
        if self.wrapped.0 != columns {
            self.wrapped = (columns, self.texts.map(|text| message(text, columns)));
        }
        let [before, after] = &self.wrapped.1;
        let (card, focus) = card(session, columns, self.replaces_text);
        let footer = footer(session, columns);
        let room = height.saturating_sub(footer.len()).max(1);

        // As much of the card as fits is in view, with the focus in it, and then as much of the message.
        let total = before.len() + card.len() + after.len();
        let bottom = before.len() + (card.len() + after.len().min(room / 4)).min(room).max(focus.end);
        let top = bottom.saturating_sub(room).min(before.len() + focus.start);
        let scrolled = top.saturating_add_signed(session.scroll).min(total.saturating_sub(room).max(top));
        session.scroll = scrolled.cast_signed() - top.cast_signed();
        let page = before
            .iter()
            .chain(&card)
            .chain(after)
            .skip(scrolled)
            .cloned()
            .chain(std::iter::repeat(String::new()));
        page.take(room).chain(footer).take(height).collect()
    }
}

fn message(text: &str, columns: usize) -> Vec<String> {
    let mut rows = Rows::new(columns);
    for line in text.trim_matches(['\r', '\n', '\u{FEFF}']).lines() {
        let words = line.trim_start();
        rows.push(
            &" ".repeat(width(&line[..line.len() - words.len()]).min(columns / 2)),
            Style::new(),
            words,
        );
    }
    rows.rows
}

/// The current question, and the rows of it that have to be in view.
fn card(session: &Session, columns: usize, shows_details: bool) -> (Vec<String>, Range<usize>) {
    let (question, view) = (session.question(), &session.view);
    let step = session.step();
    let mut rows = Rows { shows_details, ..Rows::new(columns) };
    let count = if session.questions.len() > 1 { format!(" {} ", view.position) } else { String::new() };
    let skipped =
        if view.skipped_behind > 0 { format!("· {} skipped ", view.skipped_behind) } else { String::new() };
    let title = format!("──{count}{skipped}{}", if step.multi { " pick any " } else { "" });
    rows.push("", DIM, &format!("{title}{}", "─".repeat(columns.saturating_sub(width(&title)))));
    rows.push(
        &step.number.map_or_else(String::new, |number| format!("{number}. ")),
        BOLD,
        &with_targets(&question.prompt),
    );
    rows.details("", question.details.as_deref());
    let mut focus = 0..rows.rows.len();

    let shown = session.shown();
    let lead = |row: usize, is_picked: bool, key: &str| {
        let mark = [["○", "●"], ["☐", "☑"]][usize::from(step.multi)][usize::from(is_picked)];
        format!("{}{mark} {key} ", if session.cursor == Some(row) { ">" } else { " " })
    };
    for (row, option) in shown.iter().enumerate() {
        let start = rows.rows.len();
        let is_picked = step.answer.picks.contains(&option.key);
        rows.option(
            &lead(row, is_picked, &option.key),
            option,
            step.highlighted.contains(&option.key),
            is_picked,
        );
        focus = if session.cursor == Some(row) { start..rows.rows.len() } else { focus };
    }
    let start = rows.rows.len();
    let lead = match question.kind {
        Kind::Open => "> ".into(),
        _ => lead(shown.len(), step.answer.custom.is_some(), step.custom_key.as_deref().unwrap_or(" ")),
    };
    let typed = step.typing.as_deref().unwrap_or("").replace(['\r', '\n'], "↵");
    match session.mode {
        Mode::Typing => rows.push(&lead, BOLD, &format!("{typed}▏")),
        _ if typed.is_empty() => rows.push(&lead, DIM, "Custom answer"),
        _ => rows.push(&lead, BOLD, &typed),
    }
    if session.mode == Mode::Typing || session.cursor == Some(shown.len()) {
        focus = start.max(rows.rows.len().saturating_sub(2))..rows.rows.len();
    }
    rows.push("", DIM, &"─".repeat(columns));
    (rows.rows, focus)
}

fn footer(session: &Session, columns: usize) -> Vec<String> {
    let view = &session.view;
    let mut rows = Rows::new(columns);
    if view.phase == Phase::Confirming {
        rows.push("", WARNING, &format!("{}. Send anyway? (y/n)", view.unanswered.as_deref().unwrap_or("")));
        return rows.rows;
    }
    if let Some(refusal) = &view.refusal {
        rows.push("", WARNING, refusal);
    }
    if session.mode == Mode::Filter {
        rows.push("Narrow: ", BOLD, &format!("{}▏", session.filter));
    }
    let is_picking = session.mode != Mode::Typing;
    let enter = match session.row_for_enter() {
        Some(_) => "Enter picks",
        None if view.step + 1 == session.questions.len() => "Enter sends",
        None => "Enter next",
    };
    let keys = [
        (session.mode == Mode::Keys, "key picks"),
        (true, enter),
        (!is_picking && session.question().kind != Kind::Open, "Esc options"),
        (is_picking, "↑↓ Space"),
        (session.questions.len() > 1, "←→ step"),
        (is_picking, "Tab multi"),
        (true, "PgUp/PgDn"),
        (true, "^C quits"),
    ];
    let mut help = String::new();
    for (_, key) in keys.into_iter().filter(|(applies, _)| *applies) {
        let longer = if help.is_empty() { key.to_owned() } else { format!("{help} · {key}") };
        help = if width(&longer) <= columns { longer } else { help };
    }
    rows.push("", DIM, &help);
    rows.rows
}

impl Rows {
    fn new(columns: usize) -> Self {
        Self { rows: Vec::new(), columns, shows_details: false }
    }

    fn option(&mut self, lead: &str, option: &QuestionOption, is_recommended: bool, is_picked: bool) {
        let (style, mark) = if is_recommended { (GOOD, " (recommended)") } else { (Style::new(), "") };
        self.push(lead, if is_picked { style.bold() } else { style }, &(with_targets(&option.label) + mark));
        let margin = " ".repeat(width(lead));
        if let Some(description) = &option.description {
            self.push(&margin, DIM, &with_targets(description));
        }
        self.details(&margin, option.details.as_deref());
    }

    fn details(&mut self, margin: &str, details: Option<&str>) {
        if self.shows_details {
            details.into_iter().flat_map(str::lines).for_each(|line| self.push(margin, DIM, line));
        }
    }

    fn push(&mut self, lead: &str, style: Style, text: &str) {
        self.rows.extend(styled_rows(lead, style, text, self.columns));
    }
}
