//! What a person can do to a draft.

use serde::Deserialize;

/// One thing that the person did, to the current question where it concerns one.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    /// Picks an option. In single mode it replaces the answer and moves on; in multi mode it toggles.
    Pick {
        /// The option's key.
        key: String,
        /// Shift is down: the pick goes beside the others.
        #[serde(default)]
        #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
        add: bool,
    },
    /// Opens the custom text box, or sets its text. In single mode, opening it replaces the pick.
    Custom {
        /// The box's whole text. Without it, the box keeps what it holds.
        #[serde(default)]
        #[cfg_attr(feature = "typescript", ts(optional))]
        text: Option<String>,
        /// Shift is down: the text goes beside the picks.
        #[serde(default)]
        #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
        add: bool,
    },
    /// Picks the recommended or first option. On the last question, once it is answered, sends.
    Space {
        /// Shift is down: the pick goes beside the others, and nothing is sent.
        #[serde(default)]
        #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
        add: bool,
    },
    /// Flips the question between single and multi.
    ToggleMulti,
    /// Picks the recommended options of every unanswered question.
    AcceptRecommended,
    /// Steps to the next question.
    Next,
    /// Steps to the previous question.
    Previous,
    /// Sends, or asks for confirmation of a partial set.
    Send,
    /// Sends the partial set.
    Confirm,
    /// Leaves the confirmation for the first unanswered question.
    Cancel,
    /// The host could not deliver the reply. The answers come back as they were.
    SendFailed,
}
