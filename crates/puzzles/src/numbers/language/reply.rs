//! Finding the answer in a longer text, such as a language model's reply.

use std::sync::LazyLock;

use memchr::memmem::FinderRev;
use memchr::{memchr2_iter, memrchr_iter};

/// The part of `reply` that is marked as its answer: its last `<answer>` element, else its last
/// `\boxed{}`, else its last line that starts with `Answer:`.
pub(super) fn marked_answer(reply: &str) -> Option<&str> {
    // Each mark has a word, and most short answers have no letter.
    reply.bytes().find(u8::is_ascii_alphabetic)?;
    element(reply)
        .or_else(|| boxed(reply))
        .or_else(|| answer_line(reply))
}

fn element(reply: &str) -> Option<&str> {
    const OPEN: &str = "<answer>";
    // Where a tag starts in the first `end` bytes, the last one, in any letter case.
    let last = |tag: &str, end: usize| {
        let bytes = &reply.as_bytes()[..end];
        let is_tag = |rest: &[u8]| rest.eq_ignore_ascii_case(tag.as_bytes());
        memrchr_iter(b'<', bytes).find(|&at| bytes.get(at..at + tag.len()).is_some_and(is_tag))
    };
    let end = last("</answer>", reply.len())?;
    Some(&reply[last(OPEN, end)? + OPEN.len()..end])
}

/// A box that is never closed was cut off, and then the reply has no box that can be trusted.
fn boxed(reply: &str) -> Option<&str> {
    const OPEN: &str = r"\boxed";
    static FINDER: LazyLock<FinderRev<'_>> = LazyLock::new(|| FinderRev::new(OPEN));
    let argument = reply[FINDER.rfind(reply)? + OPEN.len()..].trim_start();
    let inside = argument.strip_prefix('{')?;
    let mut depth = 1;
    let end = memchr2_iter(b'{', b'}', inside.as_bytes()).find(|&at| {
        depth += if inside.as_bytes()[at] == b'{' { 1 } else { -1 };
        depth == 0
    })?;
    Some(&inside[..end])
}

/// The rest of the line, or all that follows if that is blank. The label may be `Final answer:`,
/// and it or the line may be bold or a heading in Markdown.
fn answer_line(reply: &str) -> Option<&str> {
    let is_markup = |c: char| matches!(c, '*' | '#' | '_') || c.is_whitespace();
    let starts = memrchr_iter(b'\n', reply.as_bytes())
        .map(|at| at + 1)
        .chain([0]);
    starts.into_iter().find_map(|start| {
        let line = reply[start..].trim_start_matches(|c| c != '\n' && is_markup(c));
        let label = after(line, "final ").unwrap_or(line);
        let label = after(label, "answer")?.trim_start_matches('*');
        let rest = label.strip_prefix([':', '：'])?.trim_start_matches('*');
        let first = rest.lines().next().unwrap_or_default();
        let answer = if first.trim().is_empty() { rest } else { first }.trim();
        let bold = answer
            .strip_suffix('.')
            .unwrap_or(answer)
            .strip_suffix("**");
        Some(bold.map_or(answer, |bold| bold.trim_start_matches('*')))
    })
}

/// What follows `prefix`, in any letter case.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
