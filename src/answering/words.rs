//! The English words of titles and status lines, which callers can replace.

use serde::{Deserialize, Serialize};

macro_rules! words {
    ($($name:ident: $text:literal,)*) => {
        /// The words of titles and status lines. Replace any of them; names in braces are filled in.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(default, deny_unknown_fields)]
        pub struct Words {
            $(#[doc = concat!("`", $text, "`")] pub $name: String,)*
        }

        impl Default for Words {
            fn default() -> Self {
                Self { $($name: $text.into(),)* }
            }
        }
    };
}

words! {
    title: "{agent} has {n} questions",
    row_for_you: "{agent} is waiting for your answer",
    row_for_others: "Waiting for {person} to answer",
    card_for_you: "{agent} is asking you",
    card_for_others: "Waiting for {person}",
    time_left: "{line} · {time} left",
    last_hour: "{line} · Less than an hour left",
    answered: "{person} answered **{answer}**",
    answered_unknown: "{person} answered",
    expired: "{person} didn't answer within {time}. {agent} was told.",
    withdrawn: "{agent} withdrew these questions.",
    day: "1 day",
    days: "{n} days",
    hour: "1 hour",
    hours: "{n} hours",
    minute: "1 minute",
    minutes: "{n} minutes",
    choose_first: "Choose an option first.",
    type_first: "Type an answer first.",
    one_unanswered: "Question {n} is still unanswered",
    several_unanswered: "Questions {others} and {n} are still unanswered",
}

/// `template` with its names filled in. Braces inside the values stay as they are.
pub(super) fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut parts = template.split('{');
    let mut line = parts.next().unwrap_or("").to_owned();
    for part in parts {
        let filled = values
            .iter()
            .find_map(|(name, value)| Some([*value, part.strip_prefix(name)?.strip_prefix('}')?]));
        line.extend(filled.unwrap_or(["{", part]));
    }
    line
}
