//! Whose turn it is, by the names that chat datasets use.

#[derive(PartialEq)]
pub(super) enum Role {
    Agent,
    Person,
    /// Instructions, reasoning and tool traffic.
    Unseen,
}

impl Role {
    pub fn named(name: &str) -> Option<Self> {
        let is_among = |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(name));
        let roles = [
            (Self::Agent, "assistant gpt chatgpt model bard bing ai bot agent"),
            (Self::Person, "user human"),
            (Self::Unseen, "system developer reasoning observation ipython"),
            (Self::Unseen, "tool tool_call tool_response function function_call function_call_output"),
        ];
        roles.into_iter().find(|(_, names)| is_among(names)).map(|(role, _)| role)
    }
}
