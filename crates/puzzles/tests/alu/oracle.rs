//! Brute force: every input through an interpreter of its own.

use puzzles::alu::{Accept, Count, Digits, Extreme, List, Order, Program, Puzzle, Register, Solve};
use puzzles::{BigInt, Budget, End, Skip, Solver};

/// Runs are given up when a number gets longer, in bits.
const LONGEST: u64 = 4_000;

/// An input, and the registers that it leaves unless it faults.
pub type Row = (String, Option<[BigInt; 4]>);

/// Every input of `digits`, in ascending order. `None` if the numbers get too long.
pub fn table(program: &Program, digits: Digits) -> Option<Vec<Row>> {
    let mut rows = vec![Row::default()];
    rows[0].1 = Some(Default::default());
    for line in program.to_string().lines() {
        let words: Vec<_> = line.split(' ').collect();
        let target = "wxyz".find(words[1]).unwrap();
        if words[0] == "inp" {
            let read = |(input, registers): &Row, digit: u8| {
                let mut registers = registers.clone();
                registers
                    .iter_mut()
                    .for_each(|registers| registers[target] = digit.into());
                (format!("{input}{digit}"), registers)
            };
            rows = rows
                .iter()
                .flat_map(|row| digits.iter().map(move |digit| read(row, digit)))
                .collect();
            continue;
        }
        let operand = "wxyz"
            .find(words[2])
            .ok_or_else(|| words[2].parse::<BigInt>().unwrap());
        for (_, state) in &mut rows {
            let Some(registers) = state else { continue };
            let b = operand
                .as_ref()
                .map_or_else(|literal| literal, |&source| &registers[source]);
            match operate(words[0], &registers[target], b) {
                Some(result) if result.bits() > LONGEST => return None,
                Some(result) => registers[target] = result,
                None => *state = None,
            }
        }
    }
    Some(rows)
}

fn operate(name: &str, a: &BigInt, b: &BigInt) -> Option<BigInt> {
    let zero = &BigInt::ZERO;
    match name {
        "add" => Some(a + b),
        "mul" => Some(a * b),
        "div" => (b != zero).then(|| a / b),
        "mod" => (a >= zero && b > zero).then(|| a % b),
        _ => Some(u8::from(a == b).into()),
    }
}

/// The inputs of `table` that leave `value` in `register`.
pub fn accepted(table: &[Row], register: Register, value: &BigInt) -> Vec<String> {
    let holds = |row: &&Row| {
        row.1
            .as_ref()
            .is_some_and(|registers| registers[register as usize] == *value)
    };
    table
        .iter()
        .filter(holds)
        .map(|row| row.0.clone())
        .collect()
}

/// Panics unless the extremes, the count and both listings of `puzzle` are those of `expected`.
/// Says whether the solver gave answers. It may decline only where its bounds pass the limit on
/// numbers.
#[must_use]
pub fn agrees(puzzle: &Puzzle, expected: &[String]) -> bool {
    let budget = Budget::default();
    let extremes = Solve::new(puzzle).solve(&budget);
    if matches!(&extremes.end, End::Bounded(bounds) if bounds.contains(Skip::TooLarge)) {
        return false;
    }
    assert_eq!(extremes.end, End::Exhaustive);
    let extreme =
        |input: Option<&String>| input.cloned().map_or(Extreme::Impossible, Extreme::Input);
    assert_eq!(extremes.found.largest, extreme(expected.last()), "largest");
    assert_eq!(
        extremes.found.smallest,
        extreme(expected.first()),
        "smallest"
    );
    let count = Count::new(puzzle).solve(&budget);
    assert_eq!(
        (count.found, count.end),
        (expected.len().into(), End::Exhaustive)
    );
    let list = |order| {
        let listed = List::new(puzzle).order(order).solve(&budget);
        assert_eq!(listed.end, End::Exhaustive);
        listed.found
    };
    assert_eq!(list(Order::Ascending), expected, "ascending");
    assert!(
        list(Order::Descending).iter().rev().eq(expected),
        "descending"
    );
    true
}

/// Why a program was not checked in full.
#[derive(Debug, PartialEq)]
pub enum Unchecked {
    TooLargeForBruteForce,
    SolverDeclined,
}

/// Checks a program of a few digits on some values that `register` takes, and some beside them.
/// `also` is shown each puzzle with its accepted inputs.
pub fn check(
    program: &Program,
    digits: Digits,
    register: Register,
    also: impl Fn(&Puzzle, &[String]),
) -> Result<(), Unchecked> {
    let table = table(program, digits).ok_or(Unchecked::TooLargeForBruteForce)?;
    let results = table.iter().filter_map(|row| row.1.as_ref());
    let mut values: Vec<_> = results
        .map(|registers| registers[register as usize].clone())
        .collect();
    values.sort();
    let picks = [
        0,
        values.len() / 3,
        values.len() * 4 / 5,
        values.len().saturating_sub(1),
    ];
    let mut picks: Vec<_> = picks
        .iter()
        .filter_map(|&pick| values.get(pick).cloned())
        .collect();
    picks.extend([
        BigInt::ZERO,
        picks.get(1).map_or(BigInt::from(1), |value| value + 1),
    ]);
    picks.sort();
    picks.dedup();
    for value in picks {
        let expected = accepted(&table, register, &value);
        let puzzle = Puzzle::new(program)
            .accept(Accept::new(register, value))
            .digits(digits)
            .unwrap();
        if !agrees(&puzzle, &expected) {
            return Err(Unchecked::SolverDeclined);
        }
        also(&puzzle, &expected);
    }
    Ok(())
}
