//! A sheet for the terminal.

use std::fmt;

use super::{Part, Sheet};
use crate::text::printable;

pub(super) fn write(sheet: &Sheet<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if !sheet.title.is_empty() {
        writeln!(f, "{}", printable(&sheet.title))?;
    }
    let (mut hands, mut targets) = (0, 0);
    for line in sheet.lines(Part::Answers) {
        hands = hands.max(line.hand().len());
        // One huge target must not widen every row.
        targets = targets.max(line.target.to_string().len().min(20));
    }
    let indent = targets + if sheet.has_hands() { hands + 2 } else { 0 };
    for &part in sheet.parts() {
        if let Some(heading) = sheet.heading(part) {
            writeln!(f, "\n{heading}")?;
        }
        for line in sheet.lines(part) {
            if sheet.has_hands() {
                write!(f, "{:hands$}  ", line.hand())?;
            }
            write!(f, "{:>targets$}", line.target)?;
            let Some(answer) = line.answer else {
                writeln!(f, "   {}", sheet.missing())?;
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
                    sheet.missing(),
                    answer.value()
                )?;
            }
            writeln!(f, " = {}", answer.expression())?;
            for step in sheet.working(answer) {
                writeln!(f, "{:indent$}     {step}", "")?;
            }
        }
    }
    writeln!(f, "{}", sheet.conclusion())
}
