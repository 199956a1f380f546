//! Programs at and past the limits, and searches that are stopped.

use puzzles::alu::{
    Count, Explain, Extreme, Order, ParseError, Program, Puzzle, Reduce, Run, RunError, Solve,
};
use puzzles::{Budget, End, Solver, Stop};

use crate::program;

fn scrambler() -> Program {
    program(&("inp w; mul z z; add z w; mod z 999999999999999989;".repeat(40) + "add z -12345"))
}

#[test]
fn a_hard_program_is_stopped_and_claims_nothing() {
    let program = scrambler();
    let (puzzle, budget) = (Puzzle::new(&program), Budget::default().steps(100_000));
    let solved = Solve(&puzzle).solve(&budget);
    assert_eq!(
        (solved.found.largest, solved.end),
        (Extreme::Unknown, End::Stopped(Stop::Steps))
    );
    assert!(Count(&puzzle).solve(&budget).end.is_stopped());
    assert!(
        budget
            .run(|cx| puzzle.list(Order::Ascending, cx).count())
            .end
            .is_stopped()
    );
    let explained = Explain(&puzzle).solve(&budget);
    assert!(
        explained.end.is_stopped()
            && explained
                .found
                .unwrap()
                .to_string()
                .contains("not found in time")
    );
}

#[test]
fn tables_keep_to_the_memory_limit() {
    let program = scrambler();
    let (puzzle, budget) = (Puzzle::new(&program), Budget::default().memory(1 << 20));
    let outcome = Count(&puzzle).solve(&budget);
    assert_eq!(outcome.end, End::Stopped(Stop::Memory));
    assert!((1 << 18..=1 << 20).contains(&outcome.stats.peak_memory));
}

#[test]
fn a_long_listing_forgets_rather_than_stops() {
    let program = program(&("inp w; mul z z; add z w; mod z 1000003;".repeat(12) + "mod z 50"));
    let puzzle = Puzzle::new(&program);
    let outcome = Budget::default()
        .memory(600_000)
        .run(|cx| puzzle.list(Order::Ascending, cx).take(20_000).count());
    assert_eq!((outcome.found, outcome.end), (20_000, End::Exhaustive));
}

#[test]
fn a_stop_at_any_point_leaves_only_true_answers() {
    let program = program(&("inp w; mul z z; add z w; mod z 211;".repeat(8) + "add z -5"));
    let puzzle = Puzzle::new(&program);
    let (whole, count) = (
        Solve(&puzzle).solve(&Budget::default()).found,
        program.count().unwrap(),
    );
    for steps in (0..40).map(|step| step * step * 50) {
        let budget = Budget::default().steps(steps);
        let part = Solve(&puzzle).solve(&budget).found;
        assert!([Extreme::Unknown, whole.largest.clone()].contains(&part.largest));
        assert!([Extreme::Unknown, whole.smallest.clone()].contains(&part.smallest));
        let counted = Count(&puzzle).solve(&budget);
        assert!(counted.found == count || counted.found < count && counted.end.is_stopped());
    }
}

#[test]
fn numbers_past_the_limit_are_named() {
    for start in ["inp z; add z 1;", "inp w; add z 3;"] {
        let program = program(&(start.to_owned() + &"mul z z;".repeat(200)));
        let error = program.largest().unwrap_err().to_string();
        assert!(
            error.contains(&Program::MAX_BITS.to_string()) && error.contains("line "),
            "{error}"
        );
        let run = Run::on_digits(&program, "9")
            .unwrap()
            .solve(&Budget::default());
        assert!(matches!(run.found, Err(RunError::TooLarge { .. })));
    }
}

#[test]
fn texts_past_the_limits_are_refused() {
    let refusal = |text: String| Program::parse(&text).unwrap_err().kind().clone();
    assert_eq!(
        refusal("inp w\n".repeat(Program::MAX_INPUTS + 1)),
        ParseError::TooManyInputs
    );
    assert_eq!(
        refusal("add w 1\n".repeat(Program::MAX_INSTRUCTIONS + 1)),
        ParseError::TooManyInstructions
    );
    assert_eq!(
        refusal(format!(
            "add w {}",
            "9".repeat(Program::MAX_LITERAL_DIGITS + 1)
        )),
        ParseError::LongNumber
    );
}

/// Long chains need no stack, and their steps and their text grow in proportion.
#[test]
fn cost_is_linear_in_the_length() {
    let blocks = [
        "inp w; mul z 10; add z w; mod z 97;",
        "inp w; add z w;",
        "inp w; mul z w; add z 1; mod z 7;",
        "add z w; mul z z; mod z 7;",
    ];
    for block in blocks {
        let cost = |length: usize| {
            let program = program(&format!("inp w; {} mod z 5", block.repeat(length)));
            let puzzle = Puzzle::new(&program);
            let solved = Solve(&puzzle).solve(&Budget::default());
            assert!(solved.end.is_exhaustive());
            let text = Reduce(&puzzle)
                .solve(&Budget::default())
                .found
                .unwrap()
                .to_string();
            [
                solved.stats.steps,
                solved.stats.peak_memory as u64,
                text.len() as u64,
            ]
        };
        let (short, long) = (cost(1_000), cost(10_000));
        assert!(
            short
                .iter()
                .zip(long)
                .all(|(short, long)| long < 13 * short),
            "{block}: {short:?} {long:?}"
        );
    }
}

#[test]
fn a_graph_that_does_not_fit_is_left_to_the_interpreter() {
    let program = program(&format!(
        "inp w; {} add z -4",
        "add z w; mul z z; mod z 7;".repeat(3000)
    ));
    let outcome = Count(&Puzzle::new(&program)).solve(&Budget::default().memory(600_000));
    assert_eq!(
        (Ok(outcome.found), outcome.end),
        (program.count(), End::Exhaustive)
    );
}

#[test]
fn a_listing_can_move_to_another_thread() {
    let program = program("inp z; inp x; mul z x; mod z 7");
    let puzzle = Puzzle::new(&program);
    let outcome = Budget::default().run(|cx| {
        let listing = puzzle.list(Order::Ascending, cx);
        std::thread::scope(|scope| scope.spawn(|| listing.count()).join().unwrap())
    });
    assert_eq!(outcome.found, 17);
}
