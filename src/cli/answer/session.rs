//! Keys to actions on the draft.

use anyhow::Result;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::{Action, Answer, Draft, DraftSettings, DraftView, Kind, Phase, Question, QuestionOption, Words};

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
        let mut session =
            Self { questions, draft, view, mode: Mode::Keys, cursor: None, filter: String::new(), scroll: 0 };
        session.mode = session.resting_mode();
        Ok(session)
    }

    pub fn question(&self) -> &'a Question {
        &self.questions[self.view.step]
    }

    /// The options that the filter leaves. The custom answer is the row after them.
    pub fn shown(&self) -> Vec<&'a QuestionOption> {
        self.question().options.iter().filter(|option| option.matches(&self.filter)).collect()
    }

    pub fn handle(&mut self, event: Event) -> Result<Outcome> {
        let actions = match event {
            Event::Key(KeyEvent { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL, .. }) => {
                return Ok(Outcome::Interrupted);
            }
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            // Pasted text is never taken for keys.
            Event::Paste(text) => {
                self.mode = Mode::Typing;
                vec![self.edit_text(|typed| typed.push_str(&text))]
            }
            _ => Vec::new(),
        };
        for action in actions {
            if let Some(answers) = self.draft.apply(self.questions, action)? {
                return Ok(Outcome::Sent(answers));
            }
        }
        let step = self.view.step;
        self.view = self.draft.view(self.questions, &Words::default())?;
        if self.view.step != step {
            (self.mode, self.cursor, self.filter, self.scroll) =
                (self.resting_mode(), None, String::new(), 0);
        }
        Ok(Outcome::Continue)
    }

    fn resting_mode(&self) -> Mode {
        let question = self.question();
        let has_long_key = question.options.iter().any(|option| option.key.chars().count() > 1);
        match question.kind {
            Kind::Open => Mode::Typing,
            _ if question.options.len() > LONG_LIST || has_long_key => Mode::Filter,
            _ => Mode::Keys,
        }
    }

    fn key(&mut self, KeyEvent { code, modifiers, .. }: KeyEvent) -> Vec<Action> {
        let add = modifiers.contains(KeyModifiers::SHIFT);
        let is_chord = modifiers.contains(KeyModifiers::CONTROL) != modifiers.contains(KeyModifiers::ALT);
        let action = match (self.mode, code) {
            (_, KeyCode::Enter | KeyCode::Char('y' | 'Y')) if self.view.phase == Phase::Confirming => {
                Action::Confirm
            }
            _ if self.view.phase == Phase::Confirming => Action::Cancel,
            (_, KeyCode::Char('s')) if is_chord => Action::Send,
            (_, KeyCode::Char('r')) if is_chord => Action::AcceptRecommended,
            (_, KeyCode::Char(_)) if is_chord => return Vec::new(),
            (_, KeyCode::Left) => Action::Previous,
            (_, KeyCode::Right) => Action::Next,
            (_, KeyCode::Tab) => Action::ToggleMulti,
            (_, KeyCode::Enter) => return self.enter(add),
            (Mode::Typing, KeyCode::Char(c)) => self.edit_text(|typed| typed.push(c)),
            (Mode::Typing, KeyCode::Backspace) => self.edit_text(|typed| _ = typed.pop()),
            (_, KeyCode::Char(' ')) if self.filter.is_empty() => match self.cursor {
                Some(row) => self.choose(row, add),
                None => Action::Space { add },
            },
            (Mode::Keys, KeyCode::Char(c)) => {
                let key = c.to_uppercase().to_string();
                let mut keys = self
                    .question()
                    .options
                    .iter()
                    .map(|option| &option.key)
                    .chain(&self.question().custom_key);
                return keys
                    .position(|own| *own == key)
                    .map(|row| self.choose(row, c.is_uppercase()))
                    .into_iter()
                    .collect();
            }
            _ => {
                self.navigate(code);
                return Vec::new();
            }
        };
        vec![action]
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
            KeyCode::Esc => {
                (self.mode, self.cursor, self.filter) = (self.resting_mode(), None, String::new())
            }
            KeyCode::Char(c) => {
                self.filter.push(c);
                self.cursor = Some(0);
            }
            KeyCode::Backspace => self.cursor = self.filter.pop().map(|_| 0),
            _ => {}
        }
    }

    /// Enter takes the row under the cursor. With none, it moves on, and from the last question it sends.
    fn enter(&mut self, add: bool) -> Vec<Action> {
        let onward = if self.view.step + 1 == self.questions.len() { Action::Send } else { Action::Next };
        let step = &self.view.steps[self.view.step];
        let is_picked =
            |row: usize| self.shown().get(row).is_some_and(|option| step.answer.picks.contains(&option.key));
        match self.cursor.filter(|&row| self.mode != Mode::Typing && !is_picked(row)) {
            Some(row) => vec![self.choose(row, add)],
            None => vec![onward],
        }
    }

    fn choose(&mut self, row: usize, add: bool) -> Action {
        if let Some(option) = self.shown().get(row) {
            self.cursor = self.cursor.map(|_| row);
            return Action::Pick { key: option.key.clone(), add };
        }
        // Text that matched no option is the start of the custom answer.
        let text = Some(std::mem::take(&mut self.filter))
            .filter(|_| row == 0 && self.view.steps[self.view.step].typing.is_none());
        (self.mode, self.cursor) = (Mode::Typing, None);
        Action::Custom { text, add }
    }

    fn edit_text(&self, edit: impl FnOnce(&mut String)) -> Action {
        let mut text = self.view.steps[self.view.step].typing.clone().unwrap_or_default();
        edit(&mut text);
        Action::Custom { text: Some(text), add: false }
    }
}
