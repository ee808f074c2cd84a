//! Which question of a conversation is live.

use serde::{Deserialize, Serialize};

/// One message of a conversation, as far as liveness is concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    /// An agent's message that asks something.
    Question,
    /// The same, known to be answered, though the answer may not be in the list.
    AnsweredQuestion,
    /// The same, dismissed by the person.
    DismissedQuestion,
    /// An agent's message that asks nothing, an automatic nudge, or another agent's hand-off.
    Other,
    /// Anything that the person wrote.
    Person,
}

/// Where a message that asks something stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Liveness {
    /// It is live, and shows its control.
    Waiting,
    /// The person replied.
    Answered,
    /// A newer question came first.
    Superseded,
    /// The person dismissed it.
    Dismissed,
}

/// The index of the one turn whose question is live.
///
/// ```
/// use askmark::{Turn, live_question};
///
/// assert_eq!(live_question(&[Turn::Question, Turn::Other]), Some(0));
/// assert_eq!(live_question(&[Turn::Question, Turn::Person]), None);
/// ```
pub fn live_question(turns: &[Turn]) -> Option<usize> {
    liveness(turns).iter().position(|state| *state == Some(Liveness::Waiting))
}

/// For each turn, where its question stands, or `None` if it asks nothing.
pub fn liveness(turns: &[Turn]) -> Vec<Option<Liveness>> {
    let mut standing = Liveness::Waiting;
    let state = |turn: &Turn| {
        let state = match turn {
            Turn::Question => Some(standing),
            Turn::AnsweredQuestion => Some(Liveness::Answered),
            Turn::DismissedQuestion => Some(Liveness::Dismissed),
            Turn::Other | Turn::Person => None,
        };
        standing = turn.retires_as().unwrap_or(standing);
        state
    };
    let mut states: Vec<_> = turns.iter().rev().map(state).collect();
    states.reverse();
    states
}

impl Turn {
    /// What this turn makes of the question that is live before it.
    fn retires_as(self) -> Option<Liveness> {
        match self {
            Self::Question | Self::AnsweredQuestion | Self::DismissedQuestion => Some(Liveness::Superseded),
            Self::Person => Some(Liveness::Answered),
            Self::Other => None,
        }
    }
}
