//! A sheet as Markdown, with the tables of GitHub's dialect.

use std::fmt;

use super::table::{Line, Part, Table};
use crate::text::printable;

pub(super) fn write(table: &Table<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if !table.title.is_empty() {
        writeln!(f, "{}\n", prose(&table.title))?;
    }
    let columns = [
        (table.is_numbered(), "| No. "),
        (table.has_hands(), "| Numbers "),
    ];
    let head = String::from_iter(columns.iter().filter(|it| it.0).map(|it| it.1));
    let rule = "|---".repeat(head.matches('|').count());
    for &part in table.parts() {
        if let Some(heading) = table.heading(part) {
            writeln!(f, "## {heading}\n")?;
        }
        if part == Part::Cards {
            cards(table, f)?;
            continue;
        }
        writeln!(f, "{head}| Target | Answer |\n{rule}|---:|---|")?;
        for (line, number) in table.lines(part).zip(1..) {
            if table.is_numbered() {
                write!(f, "| {number} ")?;
            }
            if table.has_hands() {
                write!(f, "| {} ", table.hand(&line).join(", "))?;
            }
            write!(f, "| {} | ", table.target(&line))?;
            match part {
                Part::Answers => answer(table, &line, f)?,
                _ => f.write_str(&r"\_".repeat(30))?,
            }
            writeln!(f, " |")?;
        }
        writeln!(f)?;
    }
    writeln!(f, "{}", prose(&table.conclusion()))
}

/// A table with three cards in a row.
fn cards(table: &Table<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, "| | | |\n|:-:|:-:|:-:|")?;
    for (line, index) in table.lines(Part::Cards).zip(0..) {
        let (hand, target) = (table.hand(&line).join(", "), table.target(&line));
        let start = if index % 3 == 0 { "\n|" } else { "" };
        write!(
            f,
            "{start} No. {}<br>**{hand}**<br>make {target} |",
            index + 1
        )?;
    }
    writeln!(f, "\n")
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
            table.symbols.number(answer.value())
        )?;
    }
    write!(
        f,
        "{}{}",
        code(&table.symbols.expression(answer.expression())),
        table.remark(line)
    )?;
    let mut working = table.working(answer).into_iter();
    working.try_for_each(|step| write!(f, "<br>{}", code(&table.symbols.step(&step))))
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
