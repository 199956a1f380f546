//! A sheet as Markdown, with the tables of GitHub's dialect.

use std::fmt;

use super::{Line, Part, Sheet};
use crate::text::printable;

pub(super) fn write(sheet: &Sheet<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if !sheet.title.is_empty() {
        writeln!(f, "{}\n", prose(&sheet.title))?;
    }
    let (head, rule) = match sheet.has_hands() {
        true => ("| Numbers ", "|---"),
        false => ("", ""),
    };
    for &part in sheet.parts() {
        if let Some(heading) = sheet.heading(part) {
            writeln!(f, "## {heading}\n")?;
        }
        writeln!(f, "{head}| Target | Answer |\n{rule}|---:|---|")?;
        for line in sheet.lines(part) {
            if sheet.has_hands() {
                write!(f, "| {} ", line.hand())?;
            }
            write!(f, "| {} | ", line.target)?;
            match part {
                Part::Blanks => f.write_str(&r"\_".repeat(30))?,
                Part::Answers => answer(sheet, &line, f)?,
            }
            writeln!(f, " |")?;
        }
        writeln!(f)?;
    }
    writeln!(f, "{}", prose(&sheet.conclusion()))
}

fn answer(sheet: &Sheet<'_>, line: &Line<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Some(answer) = line.answer else {
        return f.write_str(sheet.missing());
    };
    if !answer.is_exact() {
        write!(
            f,
            "{}; the closest is {} = ",
            sheet.missing(),
            answer.value()
        )?;
    }
    f.write_str(&code(answer.expression()))?;
    let mut working = sheet.working(answer).into_iter();
    working.try_for_each(|step| write!(f, "<br>{}", code(&step)))
}

/// A code span in a table. Only a backtick could end the span, and only a bar the cell.
fn code(content: &impl fmt::Display) -> String {
    let content = content.to_string();
    if content.contains(['`', '|']) {
        prose(&content)
    } else {
        format!("`{content}`")
    }
}

/// `text` with a backslash before each character that could be markup.
fn prose(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let text = printable(text);
    // Only at the start of a line can these open a list or a heading.
    let mut starts = true;
    for character in text.trim_start().chars() {
        if r"\`*_[]<>|&~$".contains(character) || starts && "#+-=.)".contains(character) {
            escaped.push('\\');
        }
        starts &= character.is_ascii_digit();
        escaped.push(character);
    }
    escaped
}
