//! An explanation as a page of text.

use std::fmt::{self, Display, Formatter};

use super::{DigitGroup, Explanation, Requirement, Scenario, Stack};
use crate::alu::answers::Extreme;

/// Longer lists of lines or factors are not spelled out.
const MOST_LISTED: usize = 16;

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_task(f)?;
        if let Some(stack) = &self.stack {
            self.write_stack(stack, f)?;
        }
        if !self.scenarios.is_empty() {
            self.write_scenarios(f)?;
            return self.write_answers(f);
        }
        if !self.definitions.is_empty() {
            writeln!(f, "\nValues that the program computes\n")?;
            for definition in &self.definitions {
                writeln!(f, "  {definition:<32} (line {})", definition.line)?;
            }
        }
        if self.extremes.largest == Extreme::Impossible {
            return self.write_impossibility(f);
        }
        self.write_conditions(f)?;
        self.write_answers(f)
    }
}

impl Explanation {
    fn write_task(&self, f: &mut Formatter) -> fmt::Result {
        match self.inputs {
            0 => write!(f, "The program reads no digits")?,
            1 => write!(f, "The program reads one digit, d1, from {}", self.digits)?,
            last => write!(
                f,
                "The program reads {last} digits, d1 to d{last}, each from {}",
                self.digits
            )?,
        }
        writeln!(f, ", and accepts if it ends with {}.", self.accept)?;
        let fixed = self.fixed.iter().enumerate();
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

    fn write_stack(&self, stack: &Stack, f: &mut Formatter) -> fmt::Result {
        let (register, Stack { base, rows, .. }) = (self.accept.register, stack);
        write!(
            f,
            "
What {register} holds

  {register} is a stack of numbers in base {base}: [a, b, c] stands for (a*{base} + b)*{base} + c.
  Multiplying by {base} and adding puts a number on top, the remainder by {base} reads
  the top, and dividing by {base} takes it off. While the conditions below hold:

"
        )?;
        let label =
            |place: usize| format!("after d{} (from line {})", place + 1, self.read_on[place]);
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

    fn write_impossibility(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "\nWhy nothing is accepted")?;
        self.groups
            .iter()
            .try_for_each(|group| group.write_conditions(f))?;
        match self.groups.iter().map(|group| group.conditions.len()).sum() {
            1 => writeln!(f, "\n  No input meets this condition."),
            _ => writeln!(f, "\n  No input meets all of these conditions."),
        }
    }

    fn write_conditions(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "\nThe conditions")?;
        let (free, mut tied): (Vec<_>, Vec<_>) = self
            .groups
            .iter()
            .partition(|group| group.conditions.is_empty());
        tied.sort_by_key(|group| group.conditions[0].line);
        for group in &tied {
            group.write_conditions(f)?;
            group.write_choices(f)?;
        }
        let is_open = |place: &usize| self.fixed.get(*place).is_none_or(Option::is_none);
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

    fn write_scenarios(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "\nThe conditions\n")?;
        writeln!(
            f,
            "  Some comparisons may come out either way, and each outcome asks something else of"
        )?;
        writeln!(
            f,
            "  the other digits. An input is accepted if it meets all conditions of one case."
        )?;
        for (
            number,
            Scenario {
                requirements,
                largest,
                smallest,
                count,
            },
        ) in (1..).zip(&self.scenarios)
        {
            writeln!(
                f,
                "\n  Case {number}: {count} inputs, from {smallest} to {largest}"
            )?;
            for Requirement { formula, line } in requirements {
                writeln!(f, "      {formula:<28} (line {line})")?;
            }
        }
        Ok(())
    }

    fn write_answers(&self, f: &mut Formatter) -> fmt::Result {
        let answers = [
            ("largest", &self.extremes.largest),
            ("smallest", &self.extremes.smallest),
        ];
        writeln!(f, "\nThe answers\n")?;
        if let [(_, Extreme::Input(largest)), (_, Extreme::Input(smallest))] = answers
            && self.inputs > 1
        {
            writeln!(
                f,
                "  An earlier digit outweighs all later ones. So take each digit in turn as high"
            )?;
            writeln!(
                f,
                "  (or as low) as still lets the later digits meet the conditions.\n"
            )?;
            if !self.scenarios.is_empty() {
                writeln!(
                    f,
                    "  Each case gets its ends in this way, and the answers are the outermost.\n"
                )?;
            } else if self.groups.len() > 1 {
                self.write_table([largest, smallest], f)?;
            }
        }
        for (name, extreme) in answers {
            writeln!(
                f,
                "  {name:<9} {}",
                extreme.input().unwrap_or("not found in time")
            )?;
        }
        let Some(count) = &self.count else {
            return Ok(());
        };
        let factors = self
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
    fn write_table(&self, answers: [&str; 2], f: &mut Formatter) -> fmt::Result {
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
        rows.extend(self.groups.iter().map(row));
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
}

impl DigitGroup {
    fn write_conditions(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f)?;
        for condition in &self.conditions {
            writeln!(f, "  {:<32} (line {})", condition.formula, condition.line)?;
            condition
                .reasons
                .iter()
                .try_for_each(|reason| writeln!(f, "      {reason}"))?;
        }
        Ok(())
    }

    fn write_choices(&self, f: &mut Formatter) -> fmt::Result {
        let mut clauses = Vec::new();
        let mut places = &self.places[..];
        for run in self
            .possible
            .iter()
            .flat_map(|possible| possible.chunk_by(|a, b| a == b))
        {
            let alike = places.split_off(..run.len()).unwrap_or_default();
            clauses.push(format!("{} can be {}", names(alike), run[0]));
        }
        if let Some(count) = &self.count {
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
