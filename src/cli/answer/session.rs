//! Keys to actions on the draft.

use anyhow::Result;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use unicode_segmentation::UnicodeSegmentation;

use super::spelling::{self, Spelling};
use crate::{
    Action, Answer, Draft, DraftSettings, DraftView, Kind, Phase, Question, QuestionOption, Step, Words,
};

/// With more options than this, typing narrows the list, since keys no longer fit one press.
const LONG_LIST: usize = 9;
const PAGE_ROWS: isize = 5;

pub(super) struct Session<'a> {
    pub questions: &'a [Question],
    draft: Draft,
    pub view: DraftView,
    pub mode: Mode,
    /// The row that the arrows are on, once they have been used.
    pub cursor: Option<usize>,
    pub filter: String,
    /// The rows by which the message has been scrolled.
    pub scroll: isize,
    /// The key that has just picked, with as much of "yes" or "no" as has been spelled after it.
    word: String,
    spelling: Option<Spelling>,
}

/// Where typed characters go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Keys,
    Filter,
    Typing,
}

pub(super) enum Outcome {
    Continue,
    Interrupted,
    Sent(Vec<Answer>),
}

impl<'a> Session<'a> {
    pub fn new(questions: &'a [Question]) -> Result<Self> {
        let draft = Draft::new(questions, DraftSettings::default());
        let view = draft.view(questions, &Words::default())?;
        let mut session = Self {
            questions,
            draft,
            view,
            mode: Mode::Keys,
            cursor: None,
            filter: String::new(),
            scroll: 0,
            word: String::new(),
            spelling: None,
        };
        session.mode = session.resting_mode();
        Ok(session)
    }

    pub fn question(&self) -> &'a Question {
        &self.questions[self.view.step]
    }

    pub fn step(&self) -> &Step {
        &self.view.steps[self.view.step]
    }

    /// The options that the filter leaves, with one that it names first. The custom answer is the row after them.
    pub fn shown(&self) -> Vec<&'a QuestionOption> {
        let is_typed = |name: &str| name.to_lowercase() == self.filter.to_lowercase();
        let options = self.question().options.iter();
        let mut shown: Vec<_> =
            options.filter(|option| is_typed(&option.key) || option.matches(&self.filter)).collect();
        if !self.filter.is_empty() {
            shown.sort_by_cached_key(|option| (!is_typed(&option.plain_label()), !is_typed(&option.key)));
        }
        shown
    }

    /// The row that Enter would take. With none it moves on, and from the last question it sends.
    pub fn row_for_enter(&self) -> Option<usize> {
        let picks = &self.step().answer.picks;
        let is_picked = |row: usize| self.shown().get(row).is_some_and(|option| picks.contains(&option.key));
        self.cursor.filter(|&row| self.mode != Mode::Typing && !is_picked(row))
    }

    pub fn handle(&mut self, event: Event) -> Result<Outcome> {
        let action = match event {
            Event::Key(KeyEvent { kind: KeyEventKind::Release, .. }) => None,
            Event::Key(KeyEvent { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL, .. }) => {
                return Ok(Outcome::Interrupted);
            }
            Event::Key(key) => match self.spell(key) {
                Some(draft) => {
                    self.view = draft.view(self.questions, &Words::default())?;
                    (self.draft, self.word) = (draft, String::new());
                    self.reset_input();
                    None
                }
                None => self.key(key),
            },
            // Pasted text is never taken for keys.
            Event::Paste(text) => {
                let filter = std::mem::take(&mut self.filter);
                (self.scroll, self.word, self.spelling) = (0, String::new(), None);
                Some(self.edit_text(|typed| typed.extend([filter, text])))
            }
            _ => None,
        };
        let Some(action) = action else { return Ok(Outcome::Continue) };
        if matches!(action, Action::Custom { .. }) {
            (self.mode, self.cursor) = (Mode::Typing, None);
        }
        if let Some(answers) = self.draft.apply(self.questions, action)? {
            return Ok(Outcome::Sent(answers));
        }
        let step = self.view.step;
        self.view = self.draft.view(self.questions, &Words::default())?;
        if self.view.step != step {
            self.reset_input();
            self.spelling = self.spelling.take().or_else(|| Spelling::after(&self.word, &self.draft));
        }
        Ok(Outcome::Continue)
    }

    /// "yes" and Enter answer one question. At that Enter, this gives the draft to go back to.
    fn spell(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Draft> {
        let spelling = self.spelling.take().filter(|_| !is_chord(modifiers))?;
        match code {
            KeyCode::Char(c) => self.spelling = spelling.followed_by(c),
            KeyCode::Enter => return spelling.finished(),
            _ => {}
        }
        None
    }

    fn reset_input(&mut self) {
        (self.mode, self.cursor, self.filter) = (self.resting_mode(), None, String::new());
    }

    /// The key of each row.
    fn keys(&self) -> impl Iterator<Item = &'a String> + use<'a> {
        self.question().options.iter().map(|option| &option.key).chain(&self.question().custom_key)
    }

    fn resting_mode(&self) -> Mode {
        let question = self.question();
        match question.kind {
            Kind::Open => Mode::Typing,
            _ if question.options.len() > LONG_LIST || self.step().has_long_keys => Mode::Filter,
            _ => Mode::Keys,
        }
    }

    fn key(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) -> Option<Action> {
        let add = modifiers.contains(KeyModifiers::SHIFT);
        let is_chord = is_chord(modifiers);
        let word = std::mem::take(&mut self.word);
        self.scroll = if matches!(code, KeyCode::PageUp | KeyCode::PageDown) { self.scroll } else { 0 };
        let action = match (self.mode, code) {
            (_, KeyCode::Enter | KeyCode::Char('y' | 'Y')) if self.view.phase == Phase::Confirming => {
                Action::Confirm
            }
            _ if self.view.phase == Phase::Confirming => Action::Cancel,
            (_, KeyCode::Char('s')) if is_chord => Action::Send,
            (_, KeyCode::Char('r')) if is_chord => {
                self.cursor = None;
                Action::AcceptRecommended
            }
            (Mode::Typing, KeyCode::Char(c @ ('h' | 'j' | 'u' | 'w'))) if is_chord => {
                self.edit_text(|typed| edit_line(typed, c))
            }
            (_, KeyCode::Char(_)) if is_chord => return None,
            (_, KeyCode::Left) => Action::Previous,
            (_, KeyCode::Right) => Action::Next,
            (_, KeyCode::Tab) => Action::ToggleMulti,
            (_, KeyCode::Enter) => match self.row_for_enter() {
                Some(row) => self.choose(row, add),
                None if self.view.step + 1 == self.questions.len() => Action::Send,
                None => Action::Next,
            },
            (Mode::Typing, KeyCode::Char(c)) => self.edit_text(|typed| typed.push(c)),
            (Mode::Typing, KeyCode::Backspace) => self.edit_text(|typed| edit_line(typed, 'h')),
            (Mode::Keys, KeyCode::Char(c)) if c != ' ' || word.chars().count() > 1 => {
                return self.character(word, c);
            }
            (_, KeyCode::Char(' ')) if self.filter.is_empty() => match self.cursor {
                Some(row) => self.choose(row, add),
                None => Action::Space { add },
            },
            _ => {
                self.navigate(code);
                return None;
            }
        };
        Some(action)
    }

    /// The keys that change only what is shown.
    fn navigate(&mut self, code: KeyCode) {
        let rows = self.shown().len() + 1;
        match code {
            KeyCode::PageUp => self.scroll -= PAGE_ROWS,
            KeyCode::PageDown => self.scroll += PAGE_ROWS,
            _ if self.question().kind == Kind::Open => {}
            KeyCode::Up => {
                (self.mode, self.cursor) =
                    (self.resting_mode(), Some((self.cursor.unwrap_or(0) + rows - 1) % rows))
            }
            KeyCode::Down => {
                (self.mode, self.cursor) =
                    (self.resting_mode(), Some(self.cursor.map_or(0, |row| (row + 1) % rows)))
            }
            KeyCode::Esc => self.reset_input(),
            KeyCode::Char(c) => {
                self.filter.push(c);
                self.cursor = Some(0);
            }
            KeyCode::Backspace => self.cursor = self.filter.pop().map(|_| 0),
            _ => {}
        }
    }

    /// People type words at a menu too. Were their letters passed over, the next space would pick.
    fn character(&mut self, before: String, c: char) -> Option<Action> {
        let word = format!("{before}{c}");
        let row = self.keys().position(|key| *key == c.to_uppercase().to_string());
        let is_spelled = !before.is_empty() && spelling::letters_left(&word).is_some();
        // After a step, the letters are the new question's unless they mean nothing there.
        let has_moved_on = self.step().answer.is_skipped();
        match row {
            _ if is_spelled && (row.is_none() || !has_moved_on) => self.word = word,
            Some(row) if has_moved_on || before.chars().count() <= 1 => {
                self.word = c.into();
                return Some(self.choose(row, c.is_uppercase()));
            }
            _ if has_moved_on => return Some(self.edit_text(|typed| typed.push(c))),
            _ => return Some(self.edit_text(|typed| typed.push_str(&word))),
        }
        None
    }

    fn choose(&mut self, row: usize, add: bool) -> Action {
        if let Some(option) = self.shown().get(row) {
            self.cursor = self.cursor.map(|_| row);
            return Action::Pick { key: option.key.clone(), add };
        }
        // Text that matched no option is the start of the custom answer.
        let is_text = row == 0
            && self.step().typing.is_none()
            && self.question().custom_key != Some(self.filter.to_uppercase());
        let text = Some(std::mem::take(&mut self.filter)).filter(|_| is_text);
        Action::Custom { text, add }
    }

    fn edit_text(&self, edit: impl FnOnce(&mut String)) -> Action {
        let mut text = self.step().typing.clone().unwrap_or_default();
        edit(&mut text);
        Action::Custom { text: Some(text), add: false }
    }
}

/// Ctrl and Alt together are AltGr, which types a character.
fn is_chord(modifiers: KeyModifiers) -> bool {
    modifiers.contains(KeyModifiers::CONTROL) != modifiers.contains(KeyModifiers::ALT)
}

/// What a shell does at Ctrl and `letter`.
fn edit_line(text: &mut String, letter: char) {
    let kept = match letter {
        'j' => return text.push('\n'),
        'u' => 0,
        'w' => text.trim_end().trim_end_matches(|c: char| !c.is_whitespace()).len(),
        _ => text.grapheme_indices(true).next_back().map_or(0, |(at, _)| at),
    };
    text.truncate(kept);
}
