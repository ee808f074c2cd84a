//! The block reader: one pass that sorts lines into prose, headings, table rows and code.
//!
//! A block is a line as the agent meant it. Only hard-wrapped prose and code span several lines,
//! because agents write structure ("A. x", "B. y") inside what CommonMark calls one paragraph.

use std::ops::Range;

use super::containers::{Containers, Cursor};
use crate::bytes;
use crate::marker::{self, Marker, Scheme};
use crate::text::{Trim, offset};

/// A line of a message, or several that belong together.
#[derive(Debug)]
pub(super) struct Block<'a> {
    pub kind: BlockKind,
    /// Its whole lines, without the last line break.
    pub range: Range<usize>,
    /// What follows the quote marks, the heading marks, the bullet and the checkbox.
    pub text: &'a str,
    /// The columns before it, not counting quote marks.
    pub indent: usize,
    pub bullet: bool,
    pub marker: Option<Marker<'a>>,
    pub quoted: bool,
    /// Indented far enough to be drawn as code.
    pub literal: bool,
    /// Whether an empty line stands before it.
    pub gap: bool,
    /// Whether the message can be cut before it, and both parts keep their blocks.
    pub starts_top_level: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlockKind {
    Prose,
    Heading(u8),
    Row,
    Rule,
    Fence,
    /// An HTML comment, or an element such as `<pre>`.
    Raw,
}

impl<'a> Block<'a> {
    /// What follows the marker.
    pub fn body(&self) -> &'a str {
        self.marker.as_ref().map_or(self.text, |marker| &self.text[marker.length..])
    }

    pub fn is_item(&self) -> bool {
        self.bullet | self.marker.is_some()
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.kind, BlockKind::Heading(_))
    }

    /// Whether it is a heading, or opens in bold.
    pub fn is_title(&self) -> bool {
        self.is_heading() || self.text.starts_with("**")
    }

    /// Whether its marker is such as "Q2" or "Question 2".
    pub fn numbers_question(&self) -> bool {
        self.marker.is_some_and(|marker| marker.scheme == Scheme::Question)
    }

    /// Whether it holds sentences.
    pub fn is_text(&self) -> bool {
        self.kind == BlockKind::Prose || self.is_heading()
    }
}

/// The blocks of `message`, in order.
pub(super) fn read(message: &str) -> Vec<Block<'_>> {
    // Room that is never used costs no page, and growing would copy.
    let blocks = Vec::with_capacity(message.len() / 32 + 4);
    let mut reader = Reader { message, blocks, gap: true, blank: true, ..Reader::default() };
    let mut start = if message.starts_with('\u{FEFF}') { '\u{FEFF}'.len_utf8() } else { 0 };
    let mut line_breaks = bytes::positions!(message, b"\n\r");
    while start < message.len() {
        if let Some(Verbatim::Fence { mark, .. }) = reader.verbatim
            && reader.containers.depth() == 0
        {
            start += code_length(&message.as_bytes()[start..], mark);
            line_breaks.skip_to(start);
        }
        let end = line_breaks.next().unwrap_or(message.len());
        reader.line(start..end);
        start = end + 1;
        if message.as_bytes()[end..].starts_with(b"\r\n") {
            start = line_breaks.next().map_or(start, |line_feed| line_feed + 1);
        }
    }
    reader.blocks
}

#[derive(Default)]
struct Reader<'a> {
    message: &'a str,
    blocks: Vec<Block<'a>>,
    containers: Containers,
    verbatim: Option<Verbatim>,
    in_paragraph: bool,
    /// Whether any list ends that paragraph, even one from 2: it holds a table's row, or a line of form feeds.
    any_list_interrupts: bool,
    /// The last line, and what closes the code span or comment that was open at its start.
    last_line: (&'a str, Option<&'static str>),
    gap: bool,
    /// Whether the last line was empty, even of quote marks.
    blank: bool,
}

/// An open block whose lines are not markdown.
#[derive(Clone, Copy)]
enum Verbatim {
    Fence { mark: u8, length: usize },
    Raw { closer: &'static str },
}

impl<'a> Reader<'a> {
    fn line(&mut self, range: Range<usize>) {
        if range.is_empty() && self.verbatim.is_none() {
            self.containers.close_quotes();
            (self.in_paragraph, self.gap, self.blank) = (false, true, true);
            return;
        }
        let line_start = Cursor::new(&self.message[range.clone()]);
        let mut cursor = line_start;
        if matches!(cursor.rest.as_bytes(), [0x0B | 0x0C, ..])
            && cursor.rest.skip(b" \t\x0B\x0C").is_empty()
            && (self.verbatim.is_none() || self.containers.in_list())
        {
            return self.form_feed_line(range.end);
        }
        let kept = self.containers.continued(&mut cursor);
        if let Some(verbatim) = self.verbatim.take().filter(|_| kept == self.containers.depth()) {
            self.verbatim = Some(verbatim).filter(|verbatim| !verbatim.ends_at(&cursor));
            if let Some(block) = self.blocks.last_mut() {
                block.range.end = range.end;
            }
            return;
        }
        let was_in_list = self.containers.in_list();
        let is_in_same_paragraph =
            self.in_paragraph & !self.any_list_interrupts & (kept == self.containers.depth());
        let opened = self.containers.open(&mut cursor, kept, is_in_same_paragraph);
        let kind = self.classify(&cursor, is_in_same_paragraph && !opened);
        let continues_paragraph = self.in_paragraph
            && !opened
            && matches!(kind, BlockKind::Prose | BlockKind::Row)
            && !cursor.rest.is_empty();
        if !opened && !continues_paragraph {
            self.containers.close_after(kept);
        }
        self.any_list_interrupts =
            kind == BlockKind::Row || (self.any_list_interrupts && continues_paragraph);
        let literal = cursor.indent() >= 4 && !continues_paragraph;
        self.in_paragraph =
            matches!(kind, BlockKind::Prose | BlockKind::Row) && !literal && !cursor.rest.is_empty();

        let mut block = outline(line_start, range, kind);
        // A `>` that is indented too far to open a quote is text.
        let is_empty = block.text.is_empty() && (cursor.rest.is_empty() || !block.quoted);
        if is_empty && !block.is_item() && kind == BlockKind::Prose {
            self.blank = !block.quoted && cursor.rest.is_empty();
            return self.empty_line(&block);
        }
        block.literal = literal;
        block.gap = std::mem::take(&mut self.gap);
        let continues_list = was_in_list & self.containers.in_list();

        block.starts_top_level = std::mem::take(&mut self.blank) & (kept == 0) & !continues_list & !literal;
        self.push(block, continues_paragraph && kind == BlockKind::Prose);
    }

    /// Renderers disagree on whether a line of form feeds is empty, so it ends no list and allows no cut.
    fn form_feed_line(&mut self, end: usize) {
        (self.gap, self.blank, self.any_list_interrupts) = (true, false, true);
        // Where it is text, it keeps a quote open.
        if let Some(last) =
            self.blocks.last_mut().filter(|_| self.in_paragraph && self.containers.depth() > 0)
        {
            last.range.end = end;
        }
    }

    /// A line that holds only `>` parts paragraphs, and is still in its quote or its list.
    fn empty_line(&mut self, line: &Block) {
        let is_joined = |last: &&mut Block| {
            self.containers.in_list() || last.range.end + "\r\n".len() >= line.range.start
        };
        if let Some(last) = self.blocks.last_mut().filter(|last| line.quoted && is_joined(last)) {
            last.range.end = line.range.end;
        }
        self.gap = true;
    }

    /// Notes any verbatim block that opens here, too.
    fn classify(&mut self, cursor: &Cursor, may_underline: bool) -> BlockKind {
        let rest = cursor.rest;
        let Some(first) = rest.bytes().next().filter(|_| cursor.indent() < 4) else {
            return BlockKind::Prose;
        };
        let run = || rest.bytes().take_while(|&byte| byte == first).count();
        match first {
            b'`' | b'~' if run() >= 3 && (first == b'~' || !rest[run()..].contains('`')) => {
                self.verbatim = Some(Verbatim::Fence { mark: first, length: run() });
                BlockKind::Fence
            }
            b'#' if run() <= 6 && rest[run()..].chars().next().is_none_or(char::is_whitespace) => {
                BlockKind::Heading(run() as u8)
            }
            b'<' => raw_closer(rest).map_or(BlockKind::Prose, |closer| {
                self.verbatim = Some(Verbatim::Raw { closer }).filter(|raw| !raw.ends_at(cursor));
                BlockKind::Raw
            }),
            b'|' => BlockKind::Row,
            b'=' | b'-' if may_underline && is_spaces(&rest[run()..]) => BlockKind::Rule,
            _ if cursor.is_rule() => BlockKind::Rule,
            _ => BlockKind::Prose,
        }
    }

    fn push(&mut self, block: Block<'a>, continues_paragraph: bool) {
        let last = self.blocks.last_mut().filter(|last| continues_paragraph && last.kind == BlockKind::Prose);
        let (last_line, open_before) = std::mem::replace(&mut self.last_line, (block.text, None));
        let Some(last) = last else { return self.blocks.push(block) };
        // A backtick that is open above an item names a key, as in "A. Ctrl+`".
        self.last_line.1 =
            open_span(last_line, open_before).filter(|&closer| closer != "`" || !block.is_item());
        if self.last_line.1.is_none() && (block.is_item() || !is_wrapped(last.text, block.text)) {
            return self.blocks.push(block);
        }
        last.text = self.message[offset(self.message, last.text)..block.range.end].trim_end();
        last.range.end = block.range.end;
    }
}

impl Verbatim {
    fn ends_at(self, cursor: &Cursor) -> bool {
        match self {
            Self::Fence { mark, length } => {
                let run = cursor.rest.bytes().take_while(|&byte| byte == mark).count();
                run >= length && cursor.indent() < 4 && is_spaces(&cursor.rest[run..])
            }
            Self::Raw { closer } => cursor.rest.contains(closer),
        }
    }
}

/// The bytes of the lines at the start of `rest` that cannot close a fence of `mark`, and so need no reading.
fn code_length(rest: &[u8], mark: u8) -> usize {
    let code = &rest[..memchr::memchr(mark, rest).unwrap_or(rest.len() - 1)];
    memchr::memrchr2(b'\n', b'\r', code).map_or(0, |line_break| line_break + 1)
}

/// A line's structure as its author sees it, which is looser than CommonMark.
fn outline(mut cursor: Cursor<'_>, range: Range<usize>, kind: BlockKind) -> Block<'_> {
    let mut quoted = false;
    while cursor.rest.starts_with('>') {
        cursor.base = cursor.column;
        quoted = cursor.quote();
    }
    let (indent, text) = (cursor.indent(), skip_colors(cursor.rest.quick_trim_end()));
    // "3. # of retries", "- || or ??" and "- * * *" are items to their author.
    let kind = match (kind, text.as_bytes()) {
        (BlockKind::Row | BlockKind::Heading(1), [b'-' | b'*' | b'+' | b'0'..=b'9', ..])
        | (BlockKind::Rule, [b'-', b' ', b'*', ..] | [b'0'..=b'9', ..]) => BlockKind::Prose,
        _ => kind,
    };
    let (bullet, text) = match kind {
        BlockKind::Rule => (false, text),
        _ => marker::strip_bullet(text).map_or((false, text), |rest| (true, rest)),
    };
    let is_heading = matches!(kind, BlockKind::Heading(_));
    let text = if is_heading { text.skip(b"#").quick_trim_start() } else { text };
    let marker = if is_heading || kind == BlockKind::Prose { marker::read(text) } else { None };
    Block {
        kind,
        range,
        text,
        indent,
        bullet,
        marker,
        quoted,
        literal: false,
        gap: false,
        starts_top_level: false,
    }
}

/// A line that was copied from a terminal may open with codes such as `ESC[32m`.
fn skip_colors(line: &str) -> &str {
    let mut text = line;
    while let Some(rest) =
        text.strip_prefix("\x1B[").and_then(|code| code.skip(b"0123456789;").strip_prefix('m'))
    {
        text = rest.quick_trim_start();
    }
    // A line of codes alone is not an empty one.
    if text.is_empty() { line } else { text }
}

/// Other white space, such as a form feed, is text to CommonMark.
fn is_spaces(text: &str) -> bool {
    Cursor::new(text).rest.is_empty()
}

fn raw_closer(text: &str) -> Option<&'static str> {
    let name = text[1..].split([' ', '\t', '\x0B', '\x0C', '>']).next().unwrap_or("");
    let elements = ["</pre>", "</script>", "</style>", "</textarea>"];
    match text.as_bytes() {
        [b'<', b'!', b'-', b'-', ..] => Some("-->"),
        [b'<', b'!', letter, ..] if letter.is_ascii_alphabetic() => Some(">"),
        [b'<', b'?', ..] => Some("?>"),
        _ if text.starts_with("<![CDATA[") => Some("]]>"),
        _ => elements.into_iter().find(|closer| closer[2..closer.len() - 1].eq_ignore_ascii_case(name)),
    }
}

/// Whether `next` carries on a sentence that was wrapped by hand.
fn is_wrapped(line: &str, next: &str) -> bool {
    let ends_sentence = || line.skip_back(b"*_").ends_with(['.', '?', '!', ':', '。', '？', '！', '：', '؟']);
    next.starts_with(char::is_lowercase) && !ends_sentence()
}

/// What closes the code span or comment that is still open at the end of `line`.
fn open_span(line: &str, mut closer: Option<&'static str>) -> Option<&'static str> {
    for at in bytes::positions!(line, b"`<>") {
        closer = match closer {
            Some(closer) if line[..=at].ends_with(closer) => None,
            None if line[at..].starts_with('`') => Some("`"),
            None if line[at..].starts_with("<!--") => Some("-->"),
            unchanged => unchanged,
        };
    }
    closer
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};
    use pulldown_cmark::{Event, Parser, Tag};

    use super::*;

    const STARTS: &[&str] = &["", "", "> ", ">", "- ", "1. ", "2. ", "10) ", " ", "  ", "   ", "    "];
    const BODIES: &[&str] = &[
        "",
        "text",
        "text",
        "```",
        "````",
        "```rust",
        "``` a`b",
        "```\u{B}",
        "```\u{3000}",
        "~~~",
        "# title",
        "---",
        "<!-- a",
        "a -->",
    ];

    proptest! {
        #![proptest_config(Config { cases: 10_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        #[test]
        fn fences_are_where_pulldown_cmark_has_them(lines in prop::collection::vec((select(STARTS), select(STARTS), select(BODIES)), 0..10)) {
            let text: String = lines.into_iter().flat_map(|(outer, inner, body)| [outer, inner, body, "\n"]).collect();
            let line_of = |at: usize| text[..at].matches('\n').count();
            let lines = |range: Range<usize>| line_of(range.start)..=line_of(text[..range.end].trim_end_matches([' ', '>', '\n']).len());
            let is_fence = |event: &Event| matches!(event, Event::Start(Tag::CodeBlock(kind)) if kind.is_fenced());
            let theirs = Parser::new(&text).into_offset_iter().filter(|(event, _)| is_fence(event)).map(|(_, range)| lines(range));
            let ours = read(&text).into_iter().filter(|block| block.kind == BlockKind::Fence).map(|block| lines(block.range));
            prop_assert_eq!(ours.collect::<Vec<_>>(), theirs.collect::<Vec<_>>(), "{:?}", text);
        }
    }
}
