//! Whose turn it is, by the names that chat datasets use.

#[derive(PartialEq)]
pub(super) enum Role {
    Agent,
    Person,
    /// Instructions and tool traffic.
    Unseen,
}

impl Role {
    pub fn named(name: &str) -> Option<Self> {
        let is_among = |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(name));
        let roles = [
            (Self::Agent, "assistant gpt chatgpt model bard bing ai bot agent"),
            (Self::Person, "user human"),
            (Self::Unseen, "system developer tool function function_call tool_call observation ipython"),
        ];
        roles.into_iter().find(|(_, names)| is_among(names)).map(|(role, _)| role)
    }
}
