//! A table's rows as options.

use super::evidence::Marking;
use super::fields;
use super::groups::Group;
use super::message::Message;
use super::recommended_mark;
use crate::QuestionOption;
use crate::cues::Cue;
use crate::marker::{self, Marker};
use crate::text::offset;

/// A marker may follow one column of something else, such as an icon.
const MARKER_COLUMNS: usize = 2;

pub(super) fn marking(message: &Message, table: &Group) -> Marking {
    let header = message.blocks[table.start()].text;
    let marker = marker_column(message, table).map(|(_, marker)| marker);
    let is_titled = |cell| Cue::OptionWord.is_all_of(cell) || Cue::OptionsIntro.is_all_of(cell);
    Marking {
        marked: marker.is_some(),
        lettered: marker.is_some_and(|marker| marker.is_letter()),
        named: marker.is_some_and(|marker| marker.named) || cells(header).take(MARKER_COLUMNS).any(is_titled),
    }
}

pub(super) fn options(message: &Message, table: &Group) -> Vec<QuestionOption> {
    let titles: Vec<_> = cells(message.blocks[table.start()].text).collect();
    let column = marker_column(message, table).map(|(column, _)| column);
    rows(message, table).map(|row| option(row, &titles, column)).collect()
}

fn option(row: &str, titles: &[&str], marker_column: Option<usize>) -> QuestionOption {
    let mut cells: Vec<(&str, String)> = cells(row)
        .enumerate()
        .map(|(column, cell)| (titles.get(column).copied().unwrap_or(""), cell.replace("\\|", "|")))
        .collect();
    let mut symbol = None;
    if let Some(column) = marker_column.filter(|&column| column < cells.len()) {
        cells[..=column].rotate_right(1);
        let cell = std::mem::take(&mut cells[0].1);
        match cell_marker(&cell) {
            Some(marker) => {
                symbol = Some(marker.symbol.to_owned());
                cells[0].1 = fields::inline(&cell[marker.length..], marker.open_bold).into_owned();
            }
            // A row such as "Short" or "Custom" among the letters.
            None if cells.len() > 1 && !cell.contains(' ') => symbol = Some(cell.replace(['*', '`'], "")),
            None => cells[0].1 = cell,
        }
    }
    let mut recommended = false;
    for (_, cell) in &mut cells {
        recommended |= recommended_mark::take(cell);
    }
    cells.retain(|(_, cell)| {
        (cell == "*" && symbol.is_none())
            || cell.contains(|c: char| !c.is_whitespace() && !matches!(c, '*' | '-' | '—'))
    });
    let mut option = fields::option(cells.first().map_or(row, |(_, cell)| cell), false);
    let others = cells.get(1..).unwrap_or_default();
    let titled = |(title, cell): &(&str, String)| match others.len() {
        2.. if !title.is_empty() => format!("{}: {cell}", fields::inline(title, false)),
        _ => cell.clone(),
    };
    let parts: Vec<_> = option.description.take().into_iter().chain(others.iter().map(titled)).collect();
    option.description = (!parts.is_empty()).then(|| fields::inline(&parts.join(" · "), false).into_owned());
    QuestionOption { marker: symbol, recommended: recommended || option.recommended, ..option }
}

/// The column in which the first two rows count up, and the first row's marker.
fn marker_column<'a>(message: &Message<'a>, table: &Group) -> Option<(usize, Marker<'a>)> {
    let mut rows = rows(message, table);
    let pairs = cells(rows.next()?).zip(cells(rows.next()?)).take(MARKER_COLUMNS);
    pairs.enumerate().find_map(|(column, (first, second))| {
        let (first, second) = (cell_marker(first)?, cell_marker(second)?);
        (first.ordinal <= 1 && second.ordinal == first.ordinal + 1).then_some((column, first))
    })
}

/// A marker, which in a cell needs no delimiter.
fn cell_marker(cell: &str) -> Option<Marker<'_>> {
    marker::read(cell).or_else(|| {
        let marker = marker::symbol(cell.trim_start_matches(['*', '`']))?;
        let rest = &cell[offset(cell, marker.symbol) + marker.length..];
        let after = rest.trim_start_matches(['*', '`', '.', ' ']);
        // "1-2 days" and "1:00" go on from their number.
        let goes_on = rest.starts_with(|c: char| c.is_ascii_punctuation() && !"*`.(".contains(c));
        let is_alone = !goes_on && !after.starts_with(char::is_alphanumeric);
        let open_bold = cell.starts_with("**") && !rest.starts_with("**");
        is_alone.then_some(Marker {
            length: cell.len() - after.len(),
            open_bold: open_bold && !after.is_empty(),
            ..marker
        })
    })
}

fn rows<'a>(message: &Message<'a>, table: &Group) -> impl Iterator<Item = &'a str> {
    table.items.iter().map(|item| message.blocks[item.start].text)
}

/// A pipe in code is the command's, though a strict renderer would cut the cell there.
fn cells(row: &str) -> impl Iterator<Item = &str> {
    let is_code_closed = row.matches('`').count().is_multiple_of(2);
    let (mut escaped, mut in_code) = (false, false);
    let is_border = move |c| {
        in_code ^= c == '`' && is_code_closed;
        !std::mem::replace(&mut escaped, c == '\\') && c == '|' && !in_code
    };
    row.strip_prefix('|').unwrap_or(row).split_terminator(is_border).map(str::trim)
}
