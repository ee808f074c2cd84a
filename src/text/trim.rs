//! Trimming that looks at bytes. The standard library's decodes characters, which is a tenth of a parse.

/// Quick forms of `str`'s methods for trimming.
pub(crate) trait Trim {
    /// `trim_start_matches`, for a set of ASCII characters.
    fn skip<const N: usize>(&self, set: &[u8; N]) -> &str;
    /// `trim_end_matches`, for a set of ASCII characters.
    fn skip_back<const N: usize>(&self, set: &[u8; N]) -> &str;
    /// `trim_start`.
    fn quick_trim_start(&self) -> &str;
    /// `trim_end`.
    fn quick_trim_end(&self) -> &str;
    /// `trim`.
    fn quick_trim(&self) -> &str;
}

impl Trim for str {
    #[inline]
    fn skip<const N: usize>(&self, set: &[u8; N]) -> &str {
        &self[self.bytes().take_while(|&byte| is_in(set, byte)).count()..]
    }

    #[inline]
    fn skip_back<const N: usize>(&self, set: &[u8; N]) -> &str {
        &self[..self.len() - self.bytes().rev().take_while(|&byte| is_in(set, byte)).count()]
    }

    #[inline]
    fn quick_trim_start(&self) -> &str {
        let rest = self.strip_prefix(' ').unwrap_or(self);
        if rest.as_bytes().first().is_none_or(u8::is_ascii_graphic) { rest } else { rest.trim_start() }
    }

    #[inline]
    fn quick_trim_end(&self) -> &str {
        if self.as_bytes().last().is_none_or(u8::is_ascii_graphic) { self } else { self.trim_end() }
    }

    #[inline]
    fn quick_trim(&self) -> &str {
        self.quick_trim_start().quick_trim_end()
    }
}

#[inline]
fn is_in<const N: usize>(set: &[u8; N], byte: u8) -> bool {
    set.iter().fold(false, |found, &own| found | (own == byte))
}
