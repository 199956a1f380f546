//! The best board, for every shape and setting.

use puzzles::tiles::{Best, Shape, Topology, Usage};
use puzzles::{Budget, Solver};

use crate::census::Census;
use crate::shapes::{Border, Design, Faces, small_designs, torus};

#[test]
fn a_small_board_keeps_the_rules_and_is_solved_if_it_can_be() {
    let census = Census::of(600, small_designs(), |design, census| {
        let puzzle = design.puzzle();
        let board = Best::new(&puzzle)
            .solve(&Budget::default().threads(1).steps(300_000))
            .found;
        // Only where tiles are reused has a design too few of them to be sure of its border.
        let Some(board) = board else {
            assert_eq!(design.usage, Usage::Any);
            assert!(crate::oracle::solve(&puzzle, 2_000).is_none_or(|truth| truth.labelled == 0));
            return;
        };
        assert_eq!(board.check_layout(&puzzle), Ok(()));
        if crate::oracle::solve(&puzzle, 2_000).is_some_and(|truth| truth.labelled > 0) {
            assert_eq!(board.check(&puzzle), Ok(()), "{puzzle}");
            census.note("solved");
        }
    });
    census.expect("solved", 300);
}

#[test]
fn hard_boards_of_every_shape_are_mostly_matched() {
    let hexagon = |shape, side| Topology::hexagon(shape, side).unwrap();
    let hexagons = Design::new(hexagon(Shape::Hexagon, 7), 6, Border::Varied, 1);
    let triangles = Design::new(hexagon(Shape::Triangle, 6), 22, Border::Own, 1);
    let designs = [
        Design {
            faces: Faces::Flipped,
            ..hexagons.clone()
        },
        Design {
            faces: Faces::Two,
            placed: 3,
            ..hexagons
        },
        Design {
            missing: 4,
            ..triangles.clone()
        },
        Design {
            usage: Usage::Some,
            missing: 2,
            ..triangles
        },
        Design::new(torus(12, 12), 13, Border::Open, 1),
    ];
    for puzzle in designs.each_ref().map(Design::puzzle) {
        let board = Best::new(&puzzle).solve(&Budget::default().threads(1).steps(10_000_000));
        let (matched, joints) = (
            board.found.unwrap().matched(&puzzle),
            puzzle.topology().joint_count(),
        );
        assert!(
            100 * matched >= 80 * joints,
            "{matched} of {joints}\n{puzzle}"
        );
    }
}
