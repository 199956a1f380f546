//! A sheet for the terminal.

use std::fmt;

use super::table::{Line, Part, Table};
use crate::text::printable;

/// Cards stand side by side within this many columns.
const WIDTH: usize = 80;

pub(super) fn write(table: &Table<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if !table.title.is_empty() {
        writeln!(f, "{}", printable(&table.title))?;
    }
    let (mut count, mut hands, mut targets) = (0, 0, 0);
    for line in table.lines(Part::Answers) {
        count += 1;
        hands = hands.max(table.hand(&line).join(", ").chars().count());
        // One huge target must not widen every row.
        targets = targets.max(table.target(&line).chars().count().min(20));
    }
    let numbers = usize::to_string(&count).len();
    for &part in table.parts() {
        if let Some(heading) = table.heading(part) {
            writeln!(f, "\n{heading}")?;
        }
        if part == Part::Cards {
            cards(table, hands.max(targets + 5).max(numbers).max(14), f)?;
            continue;
        }
        for (line, number) in table.lines(part).zip(1..) {
            let mut start = String::new();
            if table.is_numbered() {
                start += &format!("{number:numbers$}.  ");
            }
            if table.has_hands() {
                start += &format!("{:hands$}  ", table.hand(&line).join(", "));
            }
            write!(f, "{start}{:>targets$}", table.target(&line))?;
            match part {
                Part::Answers => answer(table, &line, start.chars().count() + targets, f)?,
                _ => writeln!(f, " = {:_<30}", "")?,
            }
        }
    }
    writeln!(f, "{}", table.conclusion())
}

fn answer(
    table: &Table<'_>,
    line: &Line<'_>,
    indent: usize,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let Some(answer) = line.answer else {
        return writeln!(f, "   {}", table.missing());
    };
    let symbols = table.symbols;
    if !answer.is_exact() {
        write!(
            f,
            "   {}; the closest is {}",
            table.missing(),
            symbols.number(answer.value())
        )?;
    }
    writeln!(
        f,
        " = {}{}",
        symbols.expression(answer.expression()),
        table.remark(line)
    )?;
    (table.working(answer).iter())
        .try_for_each(|step| writeln!(f, "{:indent$}     {}", "", symbols.step(step)))
}

/// Boxes that are `width` wide inside.
fn cards(table: &Table<'_>, width: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut cards = table
        .lines(Part::Cards)
        .zip(1..)
        .map(|(line, number)| {
            let (hand, target) = (table.hand(&line).join("  "), table.target(&line));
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
