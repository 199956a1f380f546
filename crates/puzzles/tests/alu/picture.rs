//! The picture of an explanation.

use puzzles::alu::{Explain, Generator, Picture, Program, Puzzle};
use puzzles::{Budget, Solver};

use crate::{block, program};

fn svg(program: &Program, accept: &str) -> String {
    let puzzle = Puzzle::new(program).accept(accept.parse().unwrap());
    let page = Explain::new(&puzzle)
        .solve(&Budget::default())
        .found
        .unwrap();
    Picture::new(&page).to_string()
}

fn texts(svg: &str) -> Vec<&str> {
    let lines = svg.lines().filter_map(|line| line.strip_suffix("</text>"));
    lines.map(|line| line.split_once('>').unwrap().1).collect()
}

fn arcs(svg: &str) -> usize {
    svg.matches("</title></path>").count()
}

#[test]
fn a_stack_shows_its_arcs_answers_and_entries() {
    let blocks = [
        block(1, 12, 6),
        block(1, 11, 1),
        block(26, 2, 3),
        block(26, -8, 3),
    ];
    let svg = svg(&program(&blocks.concat()), "z=0");
    let shown = texts(&svg).join("|");
    assert_eq!(arcs(&svg), 2);
    for part in [
        "42 inputs are accepted.|d3 = d2 + 3|d4 = d1 - 2|d1|d2|d3|d4|",
        "largest|9|6|9|7|smallest|3|1|4|1|",
        "2 deep|d1+6|d2+1|d1+6|d1+6",
    ] {
        assert!(shown.contains(part), "{part} is not in {shown}");
    }
}

#[test]
fn a_long_program_keeps_the_picture_small() {
    for (digits, expected_arcs) in [(60, 30), (600, 300), (6000, 1000)] {
        let made = Generator::new(1).digits(digits).generate().unwrap();
        let svg = svg(&made.program, "z=0");
        assert_eq!(arcs(&svg), expected_arcs);
        assert!(
            svg.len() < 300_000 && svg.contains("The stack in z"),
            "{digits}"
        );
        assert_eq!(svg.contains("one in 3 is drawn"), digits == 6000);
    }
}

#[test]
fn a_condition_that_cannot_hold_has_a_dashed_arc() {
    let svg = svg(&program(&(block(1, 12, 6) + &block(26, 5, 3))), "z=0");
    assert!(arcs(&svg) == 1 && svg.contains("dasharray"), "{svg}");
    assert_eq!(texts(&svg)[1..3], ["No input is accepted.", "d2 = d1 + 11"]);
}

#[test]
fn signs_stay_text() {
    let svg = svg(&program("inp x; inp y"), "x<4, y>x");
    assert!(texts(&svg).contains(&"d1 &lt;= 3"), "{svg}");
    assert!(
        svg.contains("x &lt; 4, y &gt; x") && !svg.contains("stack"),
        "{svg}"
    );
}
