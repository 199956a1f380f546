//! What the explanation tells a reader.

use puzzles::alu::{Disguise, Explain, Generator, Program, Puzzle};
use puzzles::{Budget, Solver};

use crate::{block, program};

fn page(program: &Program) -> String {
    Explain::new(&Puzzle::new(program))
        .solve(&Budget::default())
        .found
        .unwrap()
        .to_string()
}

/// Pushes d1 + 6, and pops it if d2 is that plus `check`.
fn pair(check: i32) -> Program {
    program(&(block(1, 12, 6) + &block(26, check, 3)))
}

#[test]
fn a_condition_is_traced_to_its_lines() {
    let page = page(&pair(-2));
    for part in [
        "d2 = d1 + 4",
        "Line 25 compares d1 (line 1) + 6 (line 16) - 2 (line 24) with d2 (line 19).",
        "If they differed, z would end as 4 or more",
        "d1 can be 1..5; d2 can be 5..9; 5 ways",
        "largest   59",
    ] {
        assert!(page.contains(part), "{part} is not in\n{page}");
    }
}

#[test]
fn offsets_that_cancel_are_still_shown() {
    let page = page(&pair(-6));
    assert!(
        page.contains("d1 (line 1) + 6 (line 16) - 6 (line 24) with d2"),
        "{page}"
    );
}

#[test]
fn the_condition_that_cannot_hold_is_named() {
    let page = page(&pair(5));
    assert!(
        page.contains("d2 = d1 + 11") && page.contains("from -8 to 8"),
        "{page}"
    );
    let page = self::page(&program(
        "inp z; inp x; add z x; inp x; add z x; mul z 2; add z -11",
    ));
    assert!(page.contains("multiple of 2"), "{page}");
    let page = self::page(&program(
        "inp w; add w -3; div w w; inp z; inp x; mul z x; add z -11",
    ));
    assert!(
        page.contains("d2*d3 = 11") && !page.contains("d1 != 3"),
        "{page}"
    );
}

#[test]
fn the_stack_is_shown_through_any_disguise() {
    let table = |generator: Generator| {
        let page = page(&generator.base(32).generate().unwrap().program);
        assert!(page.contains("base 32"), "{page}");
        let rows = page.lines().filter(|line| line.starts_with("  after"));
        rows.map(|row| row[row.find('[').unwrap()..].to_owned())
            .collect::<Vec<_>>()
    };
    let plain = table(Generator::new(3));
    assert_eq!((plain.len(), &*plain[13]), (14, "[]"));
    assert_eq!(table(Generator::new(3).disguises(Disguise::ALL)), plain);
}

#[test]
fn a_comparison_that_may_go_either_way_gives_cases() {
    let blocks = [
        block(1, 12, 6),
        block(1, -4, 2),
        block(26, -3, 5),
        block(26, -5, 1),
    ];
    let program = program(&blocks.concat());
    let page = Explain::new(&Puzzle::new(&program))
        .solve(&Budget::default())
        .found
        .unwrap();
    let counts = page.cases.iter().map(|case| &case.count);
    assert_eq!(program.count(), Ok(counts.sum()), "{page}");
    let text = page.to_string();
    assert!(
        text.contains("d2 = d1 + 2") && text.contains("d2 != d1 + 2"),
        "{page}"
    );
}
