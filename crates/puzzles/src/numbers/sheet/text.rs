//! A sheet for the terminal.

use std::fmt;

use super::table::{Part, Table};
use crate::text::printable;

pub(super) fn write(table: &Table<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if !table.title.is_empty() {
        writeln!(f, "{}", printable(&table.title))?;
    }
    let (mut hands, mut targets) = (0, 0);
    for line in table.lines(Part::Answers) {
        hands = hands.max(line.hand().len());
        // One huge target must not widen every row.
        targets = targets.max(line.target.to_string().len().min(20));
    }
    let indent = targets + if table.has_hands() { hands + 2 } else { 0 };
    for &part in table.parts() {
        if let Some(heading) = table.heading(part) {
            writeln!(f, "\n{heading}")?;
        }
        for line in table.lines(part) {
            if table.has_hands() {
                write!(f, "{:hands$}  ", line.hand())?;
            }
            write!(f, "{:>targets$}", line.target)?;
            let Some(answer) = line.answer else {
                writeln!(f, "   {}", table.missing())?;
                continue;
            };
            if part == Part::Blanks {
                writeln!(f, " = {:_<30}", "")?;
                continue;
            }
            if !answer.is_exact() {
                write!(
                    f,
                    "   {}; the closest is {}",
                    table.missing(),
                    answer.value()
                )?;
            }
            writeln!(f, " = {}{}", answer.expression(), table.remark(&line))?;
            for step in table.working(answer) {
                writeln!(f, "{:indent$}     {step}", "")?;
            }
        }
    }
    writeln!(f, "{}", table.conclusion())
}
