//! The best board, for every shape and setting.

use std::ops::ControlFlow;

use puzzles::tiles::{Best, BoardError, Generate, Piece, Puzzle, Shape, Size, Topology, Usage};
use puzzles::{Budget, End, Solver, Stop};

use crate::boards::dice;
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

fn steps(steps: u64) -> Budget {
    Budget::default().threads(1).steps(steps)
}

fn square(side: usize, labels: usize, border: Border) -> Design {
    Design::new(Size::new(side, side).into(), labels, border, 1)
}

/// The design's puzzle with some edges given other labels of the puzzle, if that is a puzzle.
fn spoilt(design: &Design) -> Option<Puzzle> {
    let (text, below) = (design.puzzle().to_string(), &mut dice(design.seed));
    let (settings, tiles): (Vec<_>, Vec<_>) = text.lines().partition(|line| line.contains(':'));
    let mut tiles: Vec<Vec<_>> = tiles
        .iter()
        .map(|it| it.split_whitespace().collect())
        .collect();
    let edges = design.board.shape().edges();
    for _ in 0..4 {
        let [from, to] = [0; 2].map(|_| below(tiles.len()));
        tiles[to][below(edges)] = tiles[from][below(edges)];
    }
    let tiles: Vec<_> = tiles.iter().map(|words| words.join(" ")).collect();
    Puzzle::parse(&format!("{}\n{}", settings.join("\n"), tiles.join("\n"))).ok()
}

/// Tries every piece in every cell, for as long as its patience lasts.
struct BruteForce<'a> {
    puzzle: &'a Puzzle,
    laid: Vec<Option<Piece>>,
    fewest: Option<usize>,
    patience: u32,
}

impl BruteForce<'_> {
    fn search(&mut self, mismatches: usize) -> Option<()> {
        let (puzzle, board, cell) = (self.puzzle, self.puzzle.topology(), self.laid.len());
        let empty = self.laid.iter().filter(|it| it.is_none()).count();
        self.patience = self.patience.checked_sub(1)?;
        if self.fewest.is_some_and(|it| it <= mismatches) || empty > puzzle.missing() {
            return Some(());
        } else if cell == board.cells() {
            self.fewest = (empty == puzzle.missing())
                .then_some(mismatches)
                .or(self.fewest);
            return Some(());
        }
        let placed = (puzzle.placements().iter()).find(|&&it| puzzle.cell_of(it) == cell);
        for piece in puzzle.pieces().map(Some).chain([None]) {
            let is_allowed = piece.map_or(placed.is_none(), |piece| {
                let is_used = self.laid.iter().flatten().any(|it| it.tile == piece.tile);
                (!is_used || puzzle.usage() == Usage::Any)
                    && placed.is_none_or(|placed| placed.allows(piece))
                    && puzzle.keeps_border(puzzle.shown(piece), cell)
            });
            if is_allowed {
                self.laid.push(piece);
                let differs = |side| {
                    let (next, facing) = board.across(cell, side)?;
                    let (own, other) =
                        (puzzle.shown(piece?), puzzle.shown((*self.laid.get(next)?)?));
                    let is_new = (next, facing) < (cell, side);
                    (is_new && !puzzle.meets(own.edge(side), other.edge(facing))).then_some(())
                };
                self.search(mismatches + board.shape().sides().filter_map(differs).count())?;
                self.laid.pop();
            }
        }
        Some(())
    }
}

#[test]
fn a_small_board_gets_the_best_there_is_and_knows_it() {
    let census = Census::of(800, small_designs(), |design, census| {
        let design = Design {
            labels: design.labels + 4,
            ..design
        };
        let Some(puzzle) = spoilt(&design) else {
            return;
        };
        let mut truth = BruteForce {
            puzzle: &puzzle,
            laid: Vec::new(),
            fewest: None,
            patience: 20_000,
        };
        if truth.search(0).is_none() {
            return;
        }
        let outcome = Best::new(&puzzle).solve(&steps(30_000_000));
        let found = outcome.found.map(|board| board.mismatches(&puzzle).count());
        assert_eq!(
            (found, outcome.end),
            (truth.fewest, End::Exhaustive),
            "{puzzle}"
        );
        match truth.fewest {
            None => census.note("no board"),
            Some(0 | 1) => census.note("settled by the exact search"),
            Some(_) => {
                census.note(puzzle.shape());
                census.note(format_args!("{:?}", puzzle.usage()));
            }
        }
    });
    for what in ["no board", "settled by the exact search", "All"] {
        census.expect(what, 30);
    }
    for what in ["square", "triangle", "hexagon", "Some", "Any"] {
        census.expect(what, 3);
    }
}

#[test]
fn a_large_board_with_few_labels_is_solved() {
    let generate = Generate::new(Size::new(20, 20)).unwrap().labels(3);
    let puzzle = generate.framed(true).seed(1).solve(&Budget::default());
    let puzzle = puzzle.found.unwrap();
    for seed in 1..=5 {
        let outcome = Best::new(&puzzle).seed(seed).solve(&steps(1_000_000_000));
        assert_eq!(
            (outcome.found.unwrap().check(&puzzle), outcome.end),
            (Ok(()), End::Exhaustive)
        );
    }
}

#[test]
fn boards_with_very_many_labels_or_tiles_are_mostly_matched() {
    let reused = Design {
        usage: Usage::Any,
        ..square(20, 3, Border::Open)
    };
    let designs = [
        (square(14, 300, Border::Own), 80),
        (square(30, 30, Border::Shared), 85),
        (square(30, 4, Border::Varied), 90),
        (reused, 50),
    ];
    for (design, percent) in designs {
        let puzzle = design.puzzle();
        let board = Best::new(&puzzle).solve(&steps(10_000_000)).found.unwrap();
        let (matched, joints) = (board.matched(&puzzle), puzzle.topology().joint_count());
        assert!(
            100 * matched >= percent * joints,
            "{matched} of {joints}: {design:?}"
        );
    }
}

#[test]
fn it_goes_on_gaining_when_the_memory_is_full() {
    let puzzle = square(12, 13, Border::Own).puzzle();
    let [early, late] = [1_000_000, 60_000_000].map(|limit| {
        let outcome = Best::new(&puzzle).solve(&steps(limit).memory(500_000));
        assert_eq!(outcome.end, End::Stopped(Stop::Steps));
        outcome.found.unwrap().matched(&puzzle)
    });
    assert!(early < late, "{early}, {late}");
}

#[test]
fn it_never_ends_below_its_start_and_mends_a_near_miss() {
    let puzzle = square(12, 13, Border::Own).puzzle();
    let good = Best::new(&puzzle).solve(&steps(20_000_000)).found.unwrap();
    for limit in [0, 100_000] {
        let best = Best::new(&puzzle).seed(7).start_from(&good).unwrap();
        let board = best.solve(&steps(limit)).found.unwrap();
        assert!(board.matched(&puzzle) >= good.matched(&puzzle));
    }

    let mut cells = good.cells().to_vec();
    cells.swap(5 * 12 + 5, 5 * 12 + 6);
    let marred = puzzles::tiles::Board::new(puzzle.size(), cells.clone());
    assert!(marred.matched(&puzzle) < good.matched(&puzzle));
    let best = Best::new(&puzzle).start_from(&marred).unwrap();
    let mended = best.solve(&steps(3_000_000)).found.unwrap();
    assert!(mended.matched(&puzzle) >= good.matched(&puzzle));

    cells[0] = cells[1];
    let wrong = puzzles::tiles::Board::new(puzzle.size(), cells);
    let refusal = Best::new(&puzzle).start_from(&wrong).err();
    assert!(matches!(
        refusal,
        Some(BoardError::Tiles | BoardError::Border(_))
    ));
}

#[test]
fn a_sink_hears_of_better_boards_and_can_end_the_search() {
    let puzzle = square(12, 13, Border::Own).puzzle();
    let mut heard = Vec::new();
    let outcome = steps(1_000_000).run(|cx| {
        Best::new(&puzzle).each(cx, |board| {
            heard.push(board.clone());
            ControlFlow::Continue(())
        })
    });
    assert!(heard.len() > 1 && heard.is_sorted_by_key(|board| board.matched(&puzzle)));
    assert_eq!(heard.pop(), outcome.found);

    let once = |_: &_| ControlFlow::Break(());
    let outcome = Budget::default().run(|cx| Best::new(&puzzle).each(cx, once));
    assert!(matches!(outcome.end, End::Bounded(_)));
}
