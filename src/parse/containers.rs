//! The quotes and list items that are open at a line, as CommonMark counts them.
//! They decide where a code fence ends and where a top-level block begins.

/// Deeper nesting is read as text, so that a line of a million `>` costs no memory.
const MAX_DEPTH: usize = 32;

/// The open containers, outermost first.
#[derive(Default)]
pub(super) struct Containers {
    open: [Container; MAX_DEPTH],
    depth: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Container {
    #[default]
    Quote,
    /// A list item, with the columns by which its content is indented.
    Item(u8),
}

/// A place in one line, always on its end or on a character that is not a space.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a str,
    pub column: usize,
    /// The column at which the innermost container's content starts.
    pub base: usize,
}

impl Containers {
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn in_list(&self) -> bool {
        (self.depth > 0) & (self.open[0] != Container::Quote)
    }

    /// Moves past the open containers that this line continues, and counts them.
    pub fn continued(&self, cursor: &mut Cursor) -> usize {
        let continues = |container: &&Container| match **container {
            Container::Quote => cursor.quote(),
            Container::Item(width) => {
                let inside = cursor.rest.is_empty() || cursor.indent() >= usize::from(width);
                cursor.base += if inside { usize::from(width) } else { 0 };
                inside
            }
        };
        self.open[..self.depth].iter().take_while(continues).count()
    }

    /// Moves past the containers that this line opens inside the first `kept`. True if there are any.
    /// Where the line `interrupts` a paragraph, only some list markers count.
    #[inline]
    pub fn open(&mut self, cursor: &mut Cursor, kept: usize, interrupts: bool) -> bool {
        let mut depth = kept;
        while depth < MAX_DEPTH && cursor.may_open() {
            self.open[depth] = if cursor.quote() {
                Container::Quote
            } else if let Some(width) = cursor.item(interrupts && depth == kept) {
                Container::Item(width)
            } else {
                break;
            };
            depth += 1;
            self.depth = depth;
        }
        depth > kept
    }

    /// An empty line ends a quote, and all that is in it.
    pub fn close_quotes(&mut self) {
        self.depth =
            self.open[..self.depth].iter().take_while(|&&container| container != Container::Quote).count();
    }

    pub fn close_after(&mut self, kept: usize) {
        self.depth = kept;
    }
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str) -> Self {
        let mut cursor = Self { rest: line, column: 0, base: 0 };
        cursor.advance(0);
        cursor
    }

    /// The columns between the container's edge and here.
    pub fn indent(&self) -> usize {
        self.column.saturating_sub(self.base)
    }

    /// Whether the rest is a thematic break, such as `---`.
    pub fn is_rule(&self) -> bool {
        let Some(mark @ (b'-' | b'*' | b'_')) = self.rest.bytes().next() else { return false };
        self.rest.bytes().all(|byte| byte == mark || byte == b' ' || byte == b'\t')
            && self.rest.bytes().filter(|&byte| byte == mark).count() >= 3
    }

    fn may_open(&self) -> bool {
        matches!(
            self.rest.as_bytes(),
            [b'>' | b'-' | b'+' | b'0'..=b'9', ..] | [b'*'] | [b'*', b' ' | b'\t' | 0xC2, ..]
        )
    }

    /// Moves past a `>`, if one is here.
    pub fn quote(&mut self) -> bool {
        if !self.rest.starts_with('>') || self.indent() >= 4 {
            return false;
        }
        let edge = self.column + 1;
        self.advance(1);
        self.base = self.column.min(edge + 1);
        true
    }

    /// Moves past a list marker, and returns the width of its item's indent.
    fn item(&mut self, interrupts_paragraph: bool) -> Option<u8> {
        let digits = self.rest.bytes().take(10).take_while(u8::is_ascii_digit).count();
        let length = match (digits, self.rest.as_bytes().get(digits)?) {
            (0, b'-' | b'*' | b'+') if !self.is_rule() => 1,
            (1..=9, b'.' | b')') if !interrupts_paragraph || self.rest[..digits].parse() == Ok(1) => {
                digits + 1
            }
            _ => return None,
        };
        let mut content = *self;
        content.advance(length);
        let spaces = content.column - self.column - length;
        let is_empty = content.rest.is_empty();
        if self.indent() >= 4 || if is_empty { interrupts_paragraph } else { spaces == 0 } {
            return None;
        }
        content.base = self.column + length + if is_empty || spaces > 4 { 1 } else { spaces };
        let width = content.base - self.base;
        *self = content;
        u8::try_from(width).ok()
    }

    /// Moves past `length` bytes of ASCII and the spaces after them.
    fn advance(&mut self, length: usize) {
        let mut at = length;
        self.column += length;
        loop {
            let (bytes, columns) = match self.rest.as_bytes()[at..] {
                [b' ', ..] => (1, 1),
                [b'\t', ..] => (1, 4 - self.column % 4),
                [0xC2, 0xA0, ..] => (2, 1),
                _ => break,
            };
            at += bytes;
            self.column += columns;
        }
        self.rest = &self.rest[at..];
    }
}
