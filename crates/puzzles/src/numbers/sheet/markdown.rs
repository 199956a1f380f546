//! A sheet as Markdown, with the tables of GitHub's dialect.

use std::fmt;

use super::table::{Line, Part, Table};
use crate::text::printable;

pub(super) fn write(table: &Table<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if !table.title.is_empty() {
        writeln!(f, "{}\n", prose(&table.title))?;
    }
    let (head, rule) = match table.has_hands() {
        true => ("| Numbers ", "|---"),
        false => ("", ""),
    };
    for &part in table.parts() {
        if let Some(heading) = table.heading(part) {
            writeln!(f, "## {heading}\n")?;
        }
        writeln!(f, "{head}| Target | Answer |\n{rule}|---:|---|")?;
        for line in table.lines(part) {
            if table.has_hands() {
                write!(f, "| {} ", line.hand())?;
            }
            write!(f, "| {} | ", line.target)?;
            match part {
                Part::Blanks => f.write_str(&r"\_".repeat(30))?,
                Part::Answers => answer(table, &line, f)?,
            }
            writeln!(f, " |")?;
        }
        writeln!(f)?;
    }
    writeln!(f, "{}", prose(&table.conclusion()))
}

fn answer(table: &Table<'_>, line: &Line<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Some(answer) = line.answer else {
        return f.write_str(table.missing());
    };
    if !answer.is_exact() {
        write!(
            f,
            "{}; the closest is {} = ",
            table.missing(),
            answer.value()
        )?;
    }
    write!(f, "{}{}", code(answer.expression()), table.remark(line))?;
    let mut working = table.working(answer).into_iter();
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
