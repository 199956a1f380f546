//! Programs at and past the limits, and searches that are stopped.

use puzzles::alu::{
    Count, Explain, Extreme, Generator, List, Order, ParseError, Program, Puzzle, Reduce, Run,
    RunError, Solve,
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
    let solved = Solve::new(&puzzle).solve(&budget);
    assert_eq!(
        (solved.found.largest, solved.end),
        (Extreme::Unknown, End::Stopped(Stop::Steps))
    );
    assert!(Count::new(&puzzle).solve(&budget).end.is_stopped());
    assert!(
        budget
            .run(|cx| puzzle.list(Order::Ascending, cx).count())
            .end
            .is_stopped()
    );
    let explained = Explain::new(&puzzle).solve(&budget);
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
    let outcome = Count::new(&puzzle).solve(&budget);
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
        Solve::new(&puzzle).solve(&Budget::default()).found,
        program.count().unwrap(),
    );
    for steps in (0..40).map(|step| step * step * 50) {
        let budget = Budget::default().steps(steps);
        let part = Solve::new(&puzzle).solve(&budget).found;
        assert!([Extreme::Unknown, whole.largest.clone()].contains(&part.largest));
        assert!([Extreme::Unknown, whole.smallest.clone()].contains(&part.smallest));
        let counted = Count::new(&puzzle).solve(&budget);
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
            let solved = Solve::new(&puzzle).solve(&Budget::default());
            assert!(solved.end.is_exhaustive());
            let text = Reduce::new(&puzzle)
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
    let outcome = Count::new(&Puzzle::new(&program)).solve(&Budget::default().memory(600_000));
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

#[test]
fn reading_a_long_text_keeps_to_the_limits() {
    let read = |text: &str, budget: Budget| {
        let outcome = budget.run(|cx| Program::parse_within(text, cx).unwrap());
        (outcome.found.is_some(), outcome.end)
    };
    let many = "add z w\n".repeat(200_000);
    let long = format!("add z {}\n", "7".repeat(9_000)).repeat(400);
    for text in [&many, &many.to_uppercase(), &long] {
        assert_eq!(
            read(text, Budget::default().memory(6_000_000)),
            (true, End::Exhaustive)
        );
        assert_eq!(
            read(text, Budget::default().memory(1_000_000)),
            (false, End::Stopped(Stop::Memory))
        );
        assert_eq!(
            read(text, Budget::default().steps(100_000)),
            (false, End::Stopped(Stop::Steps))
        );
    }
}

#[test]
fn the_text_of_an_explanation_counts_toward_the_memory_limit() {
    let program = program(&"inp w; inp x; add x 1; eql x w; eql x 0; add z x;".repeat(2_000));
    let explained = Explain::new(&Puzzle::new(&program)).solve(&Budget::default());
    let counted = Count::new(&Puzzle::new(&program)).solve(&Budget::default());
    let text = explained.found.unwrap().to_string();
    assert!(explained.stats.peak_memory > counted.stats.peak_memory + text.len());
}

/// An explanation is many pieces of work, some of which are allowed to fail.
#[test]
fn an_explanation_ends_soon_after_any_limit() {
    let made = Generator::new(5).digits(200).generate().unwrap().program;
    let impossible = program(
        &("inp w; inp x; mul x w; mod x 7; add y x;".repeat(30)
            + "inp z; inp x; mul z x; add z -11"),
    );
    for program in [made, impossible] {
        let puzzle = Puzzle::new(&program);
        let whole = Explain::new(&puzzle).solve(&Budget::default()).stats.steps;
        for steps in (0..20).map(|share| whole.saturating_sub(2_000) * share / 20) {
            let part = Explain::new(&puzzle).solve(&Budget::default().steps(steps));
            assert!(
                part.end.is_stopped() && part.stats.steps < steps + 10_000,
                "{steps}: {:?}",
                part.stats
            );
        }
    }
}

#[test]
fn the_most_inputs_on_the_last_lines_are_solved() {
    let text = "\n".repeat(70_000) + &"inp w\n".repeat(Program::MAX_INPUTS - 1) + "inp z\nadd z -4";
    let program = Program::parse(&text).unwrap();
    assert_eq!(
        program.largest().unwrap(),
        Some("9".repeat(Program::MAX_INPUTS - 1) + "4")
    );
    let reduced = Reduce::new(&Puzzle::new(&program))
        .solve(&Budget::default())
        .found
        .unwrap();
    assert_eq!(
        (
            &*reduced.requirements[0].formula,
            reduced.requirements[0].line
        ),
        ("d200000 = 4", 270_001)
    );
}

#[test]
fn a_list_that_is_cut_short_is_bounded() {
    let program = program("inp z; inp x; mul z 3; eql z x; eql z 0");
    let puzzle = Puzzle::new(&program);
    for limit in 0..5 {
        let listed = List::new(&puzzle).limit(limit).solve(&Budget::default());
        assert_eq!(listed.found.len() as u64, limit.min(3));
        assert_eq!(listed.end.is_exhaustive(), limit >= 3, "{limit}");
    }
}

/// On its way down the interpreter keeps a value of `z` for each digit, which here come to 10 MB.
#[test]
fn the_registers_of_the_interpreter_count_toward_the_memory_limit() {
    let program =
        program(&("inp w; mul z 1000000007; add z w; mul z w;".repeat(2_200) + "mul z 0"));
    let end = |bytes| {
        Solve::new(&Puzzle::new(&program))
            .solve(&Budget::default().memory(bytes))
            .end
    };
    assert_eq!(end(4_000_000), End::Stopped(Stop::Memory));
    assert_eq!(end(100_000_000), End::Exhaustive);
}
