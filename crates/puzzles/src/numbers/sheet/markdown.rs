//! A sheet as Markdown, with the tables of GitHub's dialect.

use std::fmt;

use super::contents::{Contents, Line, Section};
use crate::text::printable;

pub(super) fn write(contents: &Contents<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if !contents.title.is_empty() {
        writeln!(f, "{}\n", prose(&contents.title))?;
    }
    let columns = [
        (contents.is_numbered(), "| No. "),
        (contents.has_hands(), "| Numbers "),
    ];
    let head = String::from_iter(columns.iter().filter(|it| it.0).map(|it| it.1));
    let rule = "|---".repeat(head.matches('|').count());
    for &section in contents.sections() {
        if let Some(heading) = contents.heading(section) {
            writeln!(f, "## {heading}\n")?;
        }
        if section == Section::Cards {
            cards(contents, f)?;
            continue;
        }
        writeln!(f, "{head}| Target | Answer |\n{rule}|---:|---|")?;
        for (line, number) in contents.lines(section).zip(1..) {
            if contents.is_numbered() {
                write!(f, "| {number} ")?;
            }
            if contents.has_hands() {
                write!(f, "| {} ", contents.hand(&line).join(", "))?;
            }
            write!(f, "| {} | ", contents.target(&line))?;
            match section {
                Section::Answers => answer(contents, &line, f)?,
                _ => f.write_str(&r"\_".repeat(30))?,
            }
            writeln!(f, " |")?;
        }
        writeln!(f)?;
    }
    writeln!(f, "{}", prose(&contents.conclusion()))
}

/// A table with three cards in a row.
fn cards(contents: &Contents<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    write!(f, "| | | |\n|:-:|:-:|:-:|")?;
    for (line, index) in contents.lines(Section::Cards).zip(0..) {
        let (hand, target) = (contents.hand(&line).join(", "), contents.target(&line));
        let start = if index % 3 == 0 { "\n|" } else { "" };
        write!(
            f,
            "{start} No. {}<br>**{hand}**<br>make {target} |",
            index + 1
        )?;
    }
    writeln!(f, "\n")
}

fn answer(contents: &Contents<'_>, line: &Line<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Some(answer) = line.answer else {
        return f.write_str(contents.missing());
    };
    if !answer.is_exact() {
        write!(
            f,
            "{}; {} {} = ",
            contents.missing(),
            contents.closest(),
            contents.symbols.number(answer.value())
        )?;
    }
    write!(
        f,
        "{}{}",
        code(&contents.symbols.expression(answer.expression())),
        contents.remark(line)
    )?;
    let mut working = contents.working(answer).into_iter();
    working.try_for_each(|step| write!(f, "<br>{}", code(&contents.symbols.step(&step))))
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
