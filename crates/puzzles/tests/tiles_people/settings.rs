//! Generating, hints, contradictions, diagnoses and maps under every shape and setting.

use std::collections::BTreeSet;

use puzzles::Solver;
use puzzles::tiles::*;

use crate::boards::dice;
use crate::common::{budget, solution};
use crate::exact;
use crate::model::boards;

/// Random settings for a board, of which some have no meaning together.
fn settings(board: &Topology, seed: u64) -> Generate {
    let mut below = dice(seed);
    let pairs = [("1", "2"), ("3", "4"), ("5", "6"), ("7", "7")].map(|(a, b)| (a.into(), b.into()));
    let matching = [Matching::Same, Matching::Pairs(pairs.into())];
    Generate::new(board.clone())
        .unwrap()
        .seed(seed)
        .matching(matching[below(2)].clone())
        .rotate(below(5) > 0)
        .flip(below(5) == 0)
        .two_faced(below(6) == 0)
        .framed(below(3) == 0)
        .labelled_frame(below(6) == 0)
        .usage([Usage::Some, Usage::Any, Usage::All, Usage::All, Usage::All][below(5)])
        .missing(usize::from(below(5) == 0))
}

/// A change to one face: a label for a side, or else its mirror image.
type Change = (usize, Face, Option<(usize, String)>);

fn changed(puzzle: &Puzzle, changes: &[&Change]) -> Puzzle {
    let names = |tile, face| {
        let labels = puzzle.face(tile, face).unwrap().labels();
        let mut names = Vec::from_iter(labels.map(|it| puzzle.name(it)));
        for (_, _, change) in changes.iter().filter(|it| (it.0, it.1) == (tile, face)) {
            match change {
                Some((side, label)) => names[*side] = label,
                None => names[1..].reverse(),
            }
        }
        names
    };
    let border = puzzle.frame().into_iter().flatten().chain(puzzle.border());
    let mut builder = Puzzle::builder()
        .board(puzzle.topology().clone())
        .matching(puzzle.matching().clone())
        .rotate(puzzle.rotates())
        .flip(puzzle.flips())
        .usage(puzzle.usage())
        .missing(puzzle.missing())
        .frame(border.map(|label| puzzle.name(label)));
    for tile in 0..puzzle.tiles().len() {
        builder = match puzzle.inventory().back(tile) {
            Some(_) => builder.two_faced(names(tile, Face::Front), names(tile, Face::Back)),
            None => builder.tile(names(tile, Face::Front)),
        };
    }
    builder
        .build()
        .unwrap()
        .with_placements(puzzle.placements().into())
        .unwrap()
}

/// Every change to a face with the labels that the puzzle has.
fn changes(puzzle: &Puzzle) -> Vec<Change> {
    let mut all = Vec::new();
    for (tile, face, _) in puzzle.inventory().given_faces() {
        all.push((tile, face, None));
        for side in 0..puzzle.shape().edges() {
            all.extend(
                puzzle
                    .labels()
                    .map(|it| (tile, face, Some((side, puzzle.name(it).into())))),
            );
        }
    }
    all
}

fn small_boards() -> Vec<Topology> {
    let boards = [
        Ok(Size::new(2, 2).into()),
        Ok(Size::new(3, 1).into()),
        Topology::from(Size::new(2, 2)).wrapped(),
        Topology::from(Size::new(3, 1)).wrapped(),
        Topology::triangle(Shape::Triangle, 2),
        Topology::hexagon(Shape::Triangle, 1),
        Topology::triangle(Shape::Hexagon, 2),
    ];
    boards.map(Result::unwrap).into()
}

/// Small puzzles with a few changes, and sometimes a placed tile.
fn spoilt(count: u64) -> impl Iterator<Item = Puzzle> {
    (0..count)
        .zip(small_boards().into_iter().cycle())
        .filter_map(|(seed, board)| {
            let mut below = dice(seed ^ 0x55);
            let puzzle = settings(&board, seed).labels(5).solve(&budget()).found?;
            let piece = solution(&puzzle)?.cells()[0].filter(|_| below(5) == 0);
            let placed = Vec::from_iter(piece.map(|it| it.placed(board.position(0))));
            let (puzzle, all) = (
                puzzle.clone().with_placements(placed).ok()?,
                changes(&puzzle),
            );
            let mirror = (below(puzzle.tiles().len()), Face::Front, None);
            let chosen = [&all[below(all.len())], &all[below(all.len())], &mirror];
            Some(changed(&puzzle, &chosen[below(3)..]))
        })
}

#[test]
fn hints_lead_to_a_solution_of_any_generated_puzzle() {
    let mut made = 0;
    for (seed, board) in (0..240).zip(boards().iter().cycle()) {
        let generate = settings(board, seed);
        let found = generate.solve(&budget()).found;
        assert_eq!(found.is_some(), generate.check().is_ok());
        let Some(mut puzzle) = found else { continue };
        while let Some(Advice::Place(next)) = Hint::new(&puzzle).solve(&budget()).found {
            let placements = [puzzle.placements(), &[next]].concat();
            puzzle = puzzle.with_placements(placements).unwrap();
        }
        assert_eq!(
            Board::placed(&puzzle).map(|it| it.check(&puzzle)),
            Some(Ok(())),
            "{puzzle}"
        );
        made += 1;
    }
    assert!(made > 200, "{made}");
}

#[test]
fn unique_puzzles_have_one_solution() {
    let mut made = 0;
    for (seed, board) in (0..160).zip(boards().iter().cycle()) {
        let generate = settings(board, seed)
            .matching(Matching::Halves)
            .unique(true);
        let Some(puzzle) = generate.solve(&budget().steps(300_000)).found else {
            continue;
        };
        if let Some(truth) = exact::solve(&puzzle, 1_000_000) {
            assert_eq!(truth.classes.len(), 1, "{puzzle}");
            made += 1;
        }
    }
    assert!(made > 100, "{made}");
}

#[test]
fn generating_refuses_what_it_cannot_make_or_print() {
    let square = || Generate::new(Size::new(2, 2)).unwrap();
    let pair = |label: &str| Matching::Pairs(vec![(label.into(), "b".into())]);
    let refusal = |generate: Generate| generate.check().unwrap_err().to_string();
    assert_eq!(
        refusal(square().matching(pair("\x1b[2J"))),
        r"the label `\u{1b}[2J` has a control character"
    );
    assert!(refusal(square().matching(pair(""))).contains("empty"));
    assert!(refusal(square().flip(true).two_faced(true)).contains("`flip`"));
    assert!(refusal(square().missing(4)).contains("`missing: 4`"));
}

#[test]
fn a_contradiction_is_a_proof() {
    let mut kinds = BTreeSet::new();
    for puzzle in spoilt(3000) {
        if let Some(contradiction) = Contradiction::find(&puzzle) {
            assert_eq!(
                exact::solve(&puzzle, u64::MAX).unwrap().labelled,
                0,
                "{contradiction}\n{puzzle}"
            );
            kinds.insert(format!("{contradiction:?}")[..4].to_owned());
        }
    }
    assert!(kinds.len() >= 5, "{kinds:?}");
}

#[test]
fn a_diagnosis_has_just_the_changes_that_give_a_solution() {
    let change = |slip: &Slip| {
        (
            slip.edge.tile,
            slip.edge.face,
            Some((slip.edge.side.index(), slip.meant.clone())),
        )
    };
    let (mut slips, mut mirrored, mut doubles) = (0, 0, 0);
    for puzzle in spoilt(700).filter(|it| solution(it).is_none()) {
        let works = |changes: &[&Change]| solution(&changed(&puzzle, changes)).is_some();
        let expected = changes(&puzzle).into_iter().filter(|it| works(&[it]));
        let (edges, faces): (BTreeSet<_>, BTreeSet<_>) = expected.partition(|it| it.2.is_some());
        let found = Diagnose::slips(&puzzle).solve(&budget()).found;
        // A slip may also bring back a half that no tile shows.
        let (known, new): (BTreeSet<_>, BTreeSet<_>) =
            (found.slips.iter().map(change)).partition(|it| {
                it.2.as_ref()
                    .is_some_and(|it| puzzle.label(&it.1).is_some())
            });
        assert_eq!(known, edges, "{puzzle}");
        assert!(new.iter().all(|it| works(&[it])), "{puzzle}");
        let tiles = BTreeSet::from_iter(faces.iter().map(|it| it.0));
        assert_eq!(
            BTreeSet::from_iter(found.mirrored.iter().copied()),
            tiles,
            "{puzzle}"
        );
        for [one, other] in found.double_slips.iter().take(3) {
            assert!(
                works(&[&change(one), &change(other)]),
                "{one}; {other}\n{puzzle}"
            );
        }
        slips += usize::from(!edges.is_empty());
        mirrored += usize::from(!tiles.is_empty());
        doubles += usize::from(!found.double_slips.is_empty());
    }
    assert!(
        slips > 100 && mirrored > 50 && doubles > 100,
        "{slips} {mirrored} {doubles}"
    );
}

#[test]
fn two_swapped_halves_are_found_together_on_a_large_board() {
    let generate = Generate::new(Size::new(5, 5))
        .unwrap()
        .matching(Matching::Halves)
        .labels(9);
    let puzzle = generate.solve(&budget()).found.unwrap();
    let board = solution(&puzzle).unwrap();
    let swapped = [6, 18].map(|cell| {
        let tile = board.cells()[cell].unwrap().tile;
        let other = puzzle.partners(puzzle.tiles()[tile].edge(Side::new(0)))[0];
        (tile, Face::Front, Some((0, puzzle.name(other).to_owned())))
    });
    let outcome = Diagnose::slips(&changed(&puzzle, &swapped.each_ref())).solve(&budget());
    let is_true = |pair: &[Slip; 2]| {
        swapped
            .iter()
            .all(|it| pair.iter().any(|slip| slip.edge.tile == it.0))
    };
    assert!(outcome.end.is_exhaustive() && outcome.found.double_slips.iter().any(is_true));
}

#[test]
fn twins_do_not_hide_two_slips() {
    let slips_in_twins = (0..400).find_map(|seed| {
        let generate = Generate::new(Size::new(5, 5))
            .unwrap()
            .labels(14)
            .seed(seed);
        let puzzle = generate.solve(&budget()).found.unwrap();
        let turns = |tile: usize| puzzle.pieces_of(tile).map(|it| puzzle.shown(it));
        (0..25).find(|&tile| turns(tile).any(|it| puzzle.tiles()[..tile].contains(&it)))?;
        let board = solution(&puzzle).unwrap();
        let wrong = [6, 18].map(|cell| {
            let tile = board.cells()[cell].unwrap().tile;
            (tile, Face::Front, Some((0, format!("{}", 1 + cell % 5))))
        });
        let mistyped = changed(&puzzle, &wrong.each_ref());
        solution(&mistyped).is_none().then_some(())?;
        let found = Diagnose::slips(&mistyped).solve(&budget()).found;
        (found.has_suspicious_twins() && found.slips.is_empty()).then_some(found)
    });
    assert!(!slips_in_twins.unwrap().double_slips.is_empty());
}

/// The sixteen squares with labels 0 and 1 that are `wanted`, on a board that wraps.
fn map(side: usize, wanted: impl Fn([u8; 4]) -> bool) -> Builder {
    let tiles = (0..16)
        .map(|n| [n & 1, n >> 1 & 1, n >> 2 & 1, n >> 3])
        .filter(|&it| wanted(it));
    let builder = Puzzle::builder().tiles(tiles).size(Size::new(side, side));
    builder.usage(Usage::Any).rotate(false).wrap(true)
}

#[test]
fn maps_differ_by_seed_keep_placed_tiles_and_do_not_repeat() {
    let even = |tile: [u8; 4]| tile.iter().sum::<u8>().is_multiple_of(2);
    // What flows in at the top and the left flows out, so the lines must close round the board.
    let flowing = |[top, right, bottom, left]: [u8; 4]| top + left == right + bottom;
    for builder in [map(48, even), map(48, flowing)] {
        let puzzle = builder.place(Placement::new(2, 20, 30)).build().unwrap();
        let [one, other] = [1, 2].map(|seed| {
            let outcome = Solve::first(&puzzle)
                .seed(seed)
                .solve(&budget().steps(500_000_000));
            outcome.found.into_iter().next().unwrap()
        });
        assert!(one != other && one.piece_at(20, 30) == Some(Piece::new(2, 0)));
        assert_eq!(BTreeSet::from_iter(one.cells().chunks(48)).len(), 48);
    }
}

#[test]
fn a_map_whose_labels_cannot_add_up_is_proved_impossible() {
    let puzzle = map(7, |tile| tile.iter().sum::<u8>() % 2 == 1)
        .build()
        .unwrap();
    let outcome = Solve::first(&puzzle).solve(&budget().steps(1_000_000_000));
    assert!(outcome.found.is_empty() && outcome.end.is_exhaustive());
}
