//! How the name of a label is read and written.
//!
//! Spacing and the forms of a character never tell two labels apart. Nor do the ways of writing a
//! number, unless it is in quotes. In quotes, `\u{1b}` stands for the character with that code,
//! so every name can be written and read back.

use std::borrow::Cow;
use std::fmt::{self, Write};

use rustc_hash::FxHashMap;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::setting::Setting;
use super::words::{inside_quotes, is_blank, is_one_of, unquote};
use crate::text::printable;

/// The name of the label that a word of a file stands for.
pub(crate) fn read_label(word: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\'');
    if word.bytes().all(is_plain) {
        return whole_number(word).unwrap_or(word.into());
    }
    let text: String = unquote(word).chars().map(usual_form).collect();
    let parts: Vec<_> = text.split(is_blank).filter(|it| !it.is_empty()).collect();
    let spaced = parts.join(" ").replace(" /", "/").replace("/ ", "/");
    let name: String = spaced.nfc().collect();
    if inside_quotes(word).is_some() {
        unescaped(&name).into()
    } else {
        whole_number(&name)
            .map(Cow::into_owned)
            .unwrap_or(name)
            .into()
    }
}

/// The ASCII form of a dash or a full-width character.
fn usual_form(c: char) -> char {
    match c {
        '−' | '–' | '‑' => '-',
        '！'..='～' => c.nfkc().next().unwrap_or(c),
        _ => c,
    }
}

fn unescaped(mut text: &str) -> String {
    let mut name = String::with_capacity(text.len());
    while let Some((before, after)) = text.split_once("\\u{") {
        name += before;
        let digits = after.bytes().take_while(u8::is_ascii_hexdigit).count();
        let code = u32::from_str_radix(&after[..digits], 16).ok();
        match (
            code.and_then(char::from_u32),
            after[digits..].strip_prefix('}'),
        ) {
            (Some(c), Some(rest)) => {
                name.push(c);
                text = rest;
            }
            _ => {
                name += "\\u{";
                text = after;
            }
        }
    }
    name + text
}

/// `3` for `+3`, `03`, `3.0` and a spreadsheet's `3E+00`.
pub(super) fn whole_number(text: &str) -> Option<Cow<'_, str>> {
    let is_exponent = |pair: &[u8]| pair.eq_ignore_ascii_case(b"e+");
    if text.as_bytes().windows(2).any(is_exponent) {
        let number = text.parse::<f64>().ok()?;
        // Adding zero turns -0 into 0.
        let is_whole = number.fract() == 0.0 && number.abs() < 1e9;
        return is_whole.then(|| (number + 0.0).to_string().into());
    }
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (digits, decimals) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_whole = digits.bytes().all(|byte| byte.is_ascii_digit())
        && decimals.bytes().all(|byte| byte == b'0');
    if !is_whole || digits.is_empty() || decimals.is_empty() {
        return None;
    }
    Some(match digits.trim_start_matches('0') {
        "" => "0".into(),
        digits if !text.starts_with('-') => digits.into(),
        digits if digits.len() + 1 == text.len() => text.into(),
        digits => format!("-{digits}").into(),
    })
}

/// Whether some word within these names is written in two letter cases.
pub(super) fn mixes_case<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    if !names.clone().any(|name| name.contains(char::is_uppercase)) {
        return false;
    }
    let mut spellings = FxHashMap::default();
    let mut words = names.flat_map(|name| name.split(|c: char| !c.is_alphanumeric()));
    words.any(|word| *spellings.entry(word.to_lowercase()).or_insert(word) != word)
}

/// Whether a word is made of what the grammar allows outside quotes.
pub(super) fn is_bare(word: &str) -> bool {
    let is_mark = |c| matches!(c, '+' | '-' | '/' | '_');
    word.chars().all(|c| c.is_alphanumeric() || is_mark(c))
        && !word.chars().all(is_mark)
        && !word.starts_with("//")
}

/// Prints a name as a word that [`read_label`] reads back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Written<'a>(pub &'a str);

impl Written<'_> {
    /// Prints the name in quotes, whether or not it needs them.
    pub fn quoted(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0;
        let is_composed = is_nfc(name);
        f.write_char('"')?;
        for (at, c) in name.char_indices() {
            let (before, after) = (&name[..at], &name[at + c.len_utf8()..]);
            let is_kept = match c {
                ' ' => {
                    before.ends_with(|c| c != ' ' && c != '/')
                        && after.starts_with(|c| c != ' ' && c != '/')
                }
                '\\' => !after.starts_with("u{"),
                _ if c.is_ascii_graphic() => true,
                _ => {
                    let steers = matches!(printable(&name[at..at + c.len_utf8()]), Cow::Owned(_));
                    is_composed && !steers && !is_blank(c) && usual_form(c) == c
                }
            };
            match c {
                '"' => f.write_str("\"\"")?,
                _ if is_kept => f.write_char(c)?,
                _ => write!(f, "{}", c.escape_unicode())?,
            }
        }
        f.write_char('"')
    }
}

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0;
        // These would mean something else once a person has edited the file.
        let is_keyword =
            is_one_of(name, "none no or tile card piece") || Setting::named(name).is_some();
        if is_bare(name) && !is_keyword && read_label(name) == name {
            f.write_str(name)
        } else {
            self.quoted(f)
        }
    }
}
