//! An explanation as a page of text.

use std::fmt::{self, Display, Formatter};

use super::explanation::{Background, DigitGroup, Explanation};
use super::formula::Requirement;
use super::stack::Stack;
use crate::alu::extremes::Extreme;
use crate::alu::tuning::MOST_LISTED;
use crate::sorting::ColdSort;

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_task(&self.background, f)?;
        if let Some(stack) = &self.background.stack {
            write_stack(&self.background, stack, f)?;
        }
        if !self.cases.is_empty() {
            write_cases(self, f)?;
            return write_answers(self, f);
        }
        if !self.definitions.is_empty() {
            writeln!(f, "\nValues that the program computes\n")?;
            for definition in &self.definitions {
                writeln!(f, "  {definition:<32} (line {})", definition.line)?;
            }
        }
        if self.extremes.is_impossible() {
            return write_impossibility(self, f);
        }
        write_conditions(self, f)?;
        write_answers(self, f)
    }
}

fn write_task(background: &Background, f: &mut Formatter) -> fmt::Result {
    let (digits, accept) = (background.digits, &background.accept);
    match background.inputs {
        0 => write!(f, "The program reads no digits")?,
        1 => write!(f, "The program reads one digit, d1, from {digits}")?,
        last => write!(
            f,
            "The program reads {last} digits, d1 to d{last}, each from {digits}"
        )?,
    }
    writeln!(f, ", and accepts if it ends with {accept}.")?;
    let fixed = background.fixed.iter().enumerate();
    let fixed: Vec<_> = fixed
        .filter_map(|(place, digit)| Some(format!("d{} = {}", place + 1, (*digit)?)))
        .collect();
    if !fixed.is_empty() {
        writeln!(
            f,
            "The pattern fixes {}, which stand as numbers below.",
            fixed.join(", ")
        )?;
    }
    Ok(())
}

fn write_stack(background: &Background, stack: &Stack, f: &mut Formatter) -> fmt::Result {
    let (register, Stack { base, rows, .. }) = (background.accept.main_register(), stack);
    write!(
        f,
        "
What {register} holds

  {register} is a stack of numbers in base {base}: [a, b, c] stands for (a*{base} + b)*{base} + c.
  Multiplying by {base} and adding puts a number on top, the remainder by {base} reads
  the top, and dividing by {base} takes it off. While the conditions below hold:

"
    )?;
    let lines = &background.read_on;
    let label = |place: usize| format!("after d{} (from line {})", place + 1, lines[place]);
    let width = label(rows.len() - 1).len();
    for (place, row) in rows.iter().enumerate() {
        writeln!(f, "  {:<width$}  [{}]", label(place), row.join(", "))?;
    }
    if let Some((last, earlier)) = stack.never_equal.split_last() {
        let [left, right] = &stack.unequal_sides;
        writeln!(
            f,
            "\n  Line {last} compares {left} with {right}, which are never equal, so it sets no condition."
        )?;
        let lines: Vec<_> = earlier.iter().map(usize::to_string).collect();
        match lines.len() {
            0 => {}
            1 => writeln!(f, "  The same goes for line {}.", lines[0])?,
            2..=MOST_LISTED => writeln!(f, "  The same goes for lines {}.", lines.join(", "))?,
            many => writeln!(f, "  The same goes for {many} earlier comparisons.")?,
        }
    }
    Ok(())
}

fn write_impossibility(page: &Explanation, f: &mut Formatter) -> fmt::Result {
    writeln!(f, "\nWhy nothing is accepted")?;
    page.groups
        .iter()
        .try_for_each(|group| write_group_conditions(group, f))?;
    match page.groups.iter().map(|group| group.conditions.len()).sum() {
        1 => writeln!(f, "\n  No input meets this condition."),
        _ => writeln!(f, "\n  No input meets all of these conditions."),
    }
}

fn write_conditions(page: &Explanation, f: &mut Formatter) -> fmt::Result {
    writeln!(f, "\nThe conditions")?;
    let (free, mut tied): (Vec<_>, Vec<_>) = page
        .groups
        .iter()
        .partition(|group| group.conditions.is_empty());
    tied.cold_sort_by_key(|group| group.conditions[0].line);
    for group in &tied {
        write_group_conditions(group, f)?;
        write_group_choices(group, f)?;
    }
    let is_open = |place: &usize| {
        page.background
            .fixed
            .get(*place)
            .is_none_or(Option::is_none)
    };
    let free: Vec<_> = free
        .iter()
        .flat_map(|group| &group.places)
        .copied()
        .filter(is_open)
        .collect();
    if tied.is_empty() {
        writeln!(f, "\n  There are none: every input is accepted.")?;
    } else if !free.is_empty() {
        writeln!(f, "\n  There is no condition on {}.", names(&free))?;
    }
    Ok(())
}

fn write_cases(page: &Explanation, f: &mut Formatter) -> fmt::Result {
    writeln!(f, "\nThe conditions\n")?;
    writeln!(
        f,
        "  Some comparisons may come out either way, and each outcome asks something else of"
    )?;
    writeln!(
        f,
        "  the other digits. An input is accepted if it meets all conditions of one case."
    )?;
    for (number, case) in (1..).zip(&page.cases) {
        let (count, smallest, largest) = (&case.count, &case.smallest, &case.largest);
        writeln!(
            f,
            "\n  Case {number}: {count} inputs, from {smallest} to {largest}"
        )?;
        for Requirement { formula, line } in &case.requirements {
            writeln!(f, "      {formula:<28} (line {line})")?;
        }
    }
    Ok(())
}

fn write_answers(page: &Explanation, f: &mut Formatter) -> fmt::Result {
    let answers = page.extremes.named();
    writeln!(f, "\nThe answers\n")?;
    if let [(_, Extreme::Input(largest)), (_, Extreme::Input(smallest))] = answers
        && page.background.inputs > 1
    {
        writeln!(
            f,
            "  An earlier digit outweighs all later ones. So take each digit in turn as high"
        )?;
        writeln!(
            f,
            "  (or as low) as still lets the later digits meet the conditions.\n"
        )?;
        if !page.cases.is_empty() {
            writeln!(
                f,
                "  Each case gets its ends in this way, and the answers are the outermost.\n"
            )?;
        } else if page.groups.len() > 1 {
            write_table(page, [largest, smallest], f)?;
        }
    }
    for (name, extreme) in answers {
        writeln!(
            f,
            "  {name:<9} {}",
            extreme.input().unwrap_or("not found in time")
        )?;
    }
    let Some(count) = &page.count else {
        return Ok(());
    };
    let factors = page
        .groups
        .iter()
        .map(|group| Some(group.count.as_ref()?.to_string()));
    match factors.collect::<Option<Vec<_>>>() {
        Some(factors) if (2..=MOST_LISTED).contains(&factors.len()) => {
            writeln!(f, "  accepted  {} = {count}", factors.join(" * "))
        }
        _ => writeln!(f, "  accepted  {count}"),
    }
}

/// Each group's share of the two answers.
fn write_table(page: &Explanation, answers: [&str; 2], f: &mut Formatter) -> fmt::Result {
    const WIDEST: usize = 32;
    let row = |group: &DigitGroup| {
        let [largest, smallest] = answers.map(|answer| {
            let digits: Vec<_> = group
                .places
                .iter()
                .map(|&place| &answer[place..=place])
                .collect();
            digits.join(", ")
        });
        let condition = match &group.conditions[..] {
            [] => "none",
            [only] if only.formula.len() <= WIDEST => &only.formula,
            _ => "see above",
        };
        [
            names(&group.places),
            condition.to_owned(),
            largest,
            smallest,
        ]
    };
    let mut rows = vec![["digits", "condition", "largest", "smallest"].map(str::to_owned)];
    rows.extend(page.groups.iter().map(row));
    let width = |column: usize| {
        rows.iter()
            .map(|row| row[column].len().min(WIDEST))
            .max()
            .unwrap_or(0)
    };
    let [a, b, c] = [0, 1, 2].map(width);
    for [digits, condition, largest, smallest] in &rows {
        writeln!(
            f,
            "  {digits:<a$}  {condition:<b$}  {largest:<c$}  {smallest}"
        )?;
    }
    writeln!(f)
}

fn write_group_conditions(group: &DigitGroup, f: &mut Formatter) -> fmt::Result {
    writeln!(f)?;
    for condition in &group.conditions {
        writeln!(f, "  {:<32} (line {})", condition.formula, condition.line)?;
        condition
            .reasons
            .iter()
            .try_for_each(|reason| writeln!(f, "      {reason}"))?;
    }
    Ok(())
}

fn write_group_choices(group: &DigitGroup, f: &mut Formatter) -> fmt::Result {
    let mut clauses = Vec::new();
    let mut places = &group.places[..];
    for run in group
        .possible
        .iter()
        .flat_map(|possible| possible.chunk_by(|a, b| a == b))
    {
        let alike = places.split_off(..run.len()).unwrap_or_default();
        clauses.push(format!("{} can be {}", names(alike), run[0]));
    }
    if let Some(count) = &group.count {
        clauses.push(format!(
            "{count} way{} in all",
            if count.bits() == 1 { "" } else { "s" }
        ));
    }
    if clauses.is_empty() {
        Ok(())
    } else {
        writeln!(f, "      So {}.", clauses.join("; "))
    }
}

/// `d1, d3 to d9`.
fn names(places: &[usize]) -> String {
    let runs = places.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, _, .., last] => format!("d{} to d{}", first + 1, last + 1),
        [first, last] => format!("d{}, d{}", first + 1, last + 1),
        _ => format!("d{}", run[0] + 1),
    });
    runs.collect::<Vec<_>>().join(", ")
}
