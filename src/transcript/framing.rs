//! How a file is cut into records, as its first lines tell.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Framing {
    /// JSON Lines.
    Lines,
    /// The elements of an array, or documents that span lines.
    Values,
    /// Not JSON.
    Text,
}

impl Framing {
    pub fn of(head: &[u8], line_end: u8, is_markdown: bool) -> Self {
        let (head, mut start) = (head.trim_ascii_start(), 0);
        let mut lines = memchr::memchr_iter(line_end, head)
            .chain([head.len()])
            .map(|end| &head[std::mem::replace(&mut start, end + 1)..end])
            .filter(|line| !line.starts_with(b"//") && !line.trim_ascii().is_empty());
        let [first, second, third] = [(); 3].map(|()| lines.next().unwrap_or(b"").trim_ascii_end());
        let is_object = |line: &[u8]| line.starts_with(b"{\"");
        match first {
            [] => Self::Lines,
            [b'[', rest @ ..] if matches!(rest.trim_ascii_start(), [] | [b'{' | b']', ..]) => Self::Values,
            [b'{', rest @ ..] if is_markdown && !matches!(rest.trim_ascii_start(), [] | [b'"', ..]) => {
                Self::Text
            }
            [b'{', ..]
                if !first.ends_with(b"}")
                    && !is_object(second)
                    && (first == b"{" || second.starts_with(b" ") || second.starts_with(b"\t")) =>
            {
                Self::Values
            }
            [b'{', ..] => Self::Lines,
            // A message may open with JSON in a code fence, or under a line that introduces it.
            _ if is_markdown || first.starts_with(b"```") || first.ends_with(b":") => Self::Text,
            // The first line may have lost its start, or be a shell's prompt.
            _ if is_object(second) && (first.ends_with(b"}") || third.is_empty() || is_object(third)) => {
                Self::Lines
            }
            _ => Self::Text,
        }
    }
}
