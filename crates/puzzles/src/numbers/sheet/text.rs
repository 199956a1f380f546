//! A sheet for the terminal.

use std::fmt;

use super::contents::{Contents, Line, Section};
use crate::text::printable;

/// Cards stand side by side within this many columns.
const WIDTH: usize = 80;

pub(super) fn write(contents: &Contents<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if !contents.title.is_empty() {
        writeln!(f, "{}", printable(&contents.title))?;
    }
    let (mut count, mut hands, mut targets) = (0, 0, 0);
    for line in contents.lines(Section::Answers) {
        count += 1;
        hands = hands.max(contents.hand(&line).join(", ").chars().count());
        // One huge target must not widen every row.
        targets = targets.max(contents.target(&line).chars().count().min(20));
    }
    let numbers = usize::to_string(&count).len();
    for &section in contents.sections() {
        if let Some(heading) = contents.heading(section) {
            writeln!(f, "\n{heading}")?;
        }
        if section == Section::Cards {
            cards(contents, hands.max(targets + 5).max(numbers).max(14), f)?;
            continue;
        }
        for (line, number) in contents.lines(section).zip(1..) {
            let mut start = String::new();
            if contents.is_numbered() {
                start += &format!("{number:numbers$}.  ");
            }
            if contents.has_hands() {
                start += &format!("{:hands$}  ", contents.hand(&line).join(", "));
            }
            write!(f, "{start}{:>targets$}", contents.target(&line))?;
            match section {
                Section::Answers => answer(contents, &line, start.chars().count() + targets, f)?,
                _ => writeln!(f, " = {:_<30}", "")?,
            }
        }
    }
    writeln!(f, "{}", contents.conclusion())
}

fn answer(
    contents: &Contents<'_>,
    line: &Line<'_>,
    indent: usize,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let Some(answer) = line.answer else {
        return writeln!(f, "   {}", contents.missing());
    };
    let symbols = contents.symbols;
    if !answer.is_exact() {
        write!(
            f,
            "   {}; {} {}",
            contents.missing(),
            contents.closest(),
            symbols.number(answer.value())
        )?;
    }
    writeln!(
        f,
        " = {}{}",
        symbols.expression(answer.expression()),
        contents.remark(line)
    )?;
    (contents.working(answer).iter())
        .try_for_each(|step| writeln!(f, "{:indent$}     {}", "", symbols.step(step)))
}

/// Boxes that are `width` wide inside.
fn cards(contents: &Contents<'_>, width: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut cards = contents
        .lines(Section::Cards)
        .zip(1..)
        .map(|(line, number)| {
            let (hand, target) = (contents.hand(&line).join("  "), contents.target(&line));
            [
                format!("+-{:-<width$}-+", ""),
                format!("| {number:<width$} |"),
                format!("| {hand:^width$} |"),
                format!("| {:^width$} |", format!("make {target}")),
                format!("| {:width$} |", ""),
                format!("+-{:-<width$}-+", ""),
            ]
        })
        .peekable();
    while cards.peek().is_some() {
        let row = Vec::from_iter(cards.by_ref().take((WIDTH / (width + 5)).max(1)));
        for index in 0..row[0].len() {
            writeln!(
                f,
                "{}",
                Vec::from_iter(row.iter().map(|card| &*card[index])).join(" ")
            )?;
        }
    }
    Ok(())
}
