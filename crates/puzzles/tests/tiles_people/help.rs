//! Diagnoses and hints, against the brute force.

use proptest::prelude::*;
use puzzles::Solver;
use puzzles::tiles::{
    Advice, Board, Diagnose, Diagnosis, Generate, Hint, Matching, Placement, Puzzle, Size,
    SlipKind, Topology,
};

use crate::boards::{config, recipes};
use crate::common::{bare, budget, framed, named, names, read, solution};
use crate::exact;

fn solvable(puzzle: &Puzzle) -> bool {
    exact::solve(puzzle, u64::MAX).unwrap().labelled > 0
}

fn diagnosis(text: &str) -> Diagnosis {
    let reading = read(text);
    assert_eq!(solution(reading.puzzle()), None);
    Diagnose::new(&reading).solve(&budget()).found
}

fn halves(labels: u16, seed: u64) -> Vec<[String; 4]> {
    let generate = Generate::new(Size::new(3, 3))
        .unwrap()
        .matching(Matching::Halves);
    names(
        &generate
            .labels(labels)
            .seed(seed)
            .solve(&budget())
            .found
            .unwrap(),
    )
}

#[test]
fn a_swapped_half_is_found() {
    let mut found = 0;
    // With 30 pictures the half that was meant is often on no other tile.
    for (labels, edge) in [7, 30]
        .into_iter()
        .flat_map(|labels| (0..12).map(move |edge| (labels, edge)))
    {
        let mut tiles = halves(labels, 1);
        let name = &mut tiles[edge / 4][edge % 4];
        let meant = std::mem::replace(name, (-name.parse::<i32>().unwrap()).to_string());
        let text = format!("match: halves\n{}", bare(&tiles));
        if solution(read(&text).puzzle()).is_none() {
            let slips = diagnosis(&text).slips;
            let slip = slips.iter().find(|slip| {
                (slip.edge.tile, slip.edge.side.index(), &slip.meant)
                    == (edge / 4, edge % 4, &meant)
            });
            assert_eq!(
                slip.map(|slip| slip.kind),
                Some(SlipKind::SwappedHalf),
                "{text}"
            );
            found += 1;
        }
    }
    assert!(found >= 10, "only {found} slips left no solution");
}

#[test]
fn the_tile_that_breaks_the_habit_of_the_set_is_named_first() {
    // Each tile has two heads side by side and then two tails, as many sets in shops have.
    let clean: Vec<[i32; 4]> = (0..9)
        .map(|at| {
            let label = |line: i32, along: i32, salt: i32| 1 + (line * line + 2 * along + salt) % 5;
            let (row, column) = (at / 3, at % 3);
            [
                label(row, column, 0),
                label(column + 1, row, 2),
                -label(row + 1, column, 0),
                -label(column, row, 2),
            ]
        })
        .collect();
    let (mut unsolvable, mut first) = (0, 0);
    for edge in 0..36 {
        let mut tiles = clean.clone();
        tiles[edge / 4][edge % 4] *= -1;
        let puzzle = Puzzle::builder()
            .matching(Matching::Halves)
            .tiles(tiles)
            .build()
            .unwrap();
        if solution(&puzzle).is_none() {
            let doubts = Diagnose::slips(&puzzle).solve(&budget()).found.doubts;
            unsolvable += 1;
            first += usize::from(doubts[0].tile == edge / 4);
        }
    }
    assert!(
        unsolvable >= 8 && first == unsolvable,
        "{first} of {unsolvable}"
    );
}

/// One board for each size of the search's partial boards. The steps are too few to try the
/// changes one by one.
#[test]
fn one_search_finds_a_wrong_label_on_a_large_board() {
    let board = |side| Generate::new(Size::new(side, side)).unwrap();
    for (generate, steps) in [
        (board(5).labels(12), 60_000_000),
        (board(6).labels(24), 20_000_000),
        (board(9).labels(40).rotate(false), 20_000_000),
    ] {
        let puzzle = generate.solve(&budget()).found.unwrap();
        let solved = solution(&puzzle).unwrap();
        let (tile, mut tiles) = (solved.piece_at(2, 2).unwrap().tile, names(&puzzle));
        let other = if tiles[tile][0] == "1" { "2" } else { "1" };
        let meant = std::mem::replace(&mut tiles[tile][0], other.into());
        let builder = Puzzle::builder().rotate(puzzle.rotates());
        let mistyped = builder.tiles(tiles).build().unwrap();
        assert_eq!(solution(&mistyped), None);
        let outcome = Diagnose::slips(&mistyped).solve(&budget().steps(steps));
        assert!(outcome.end.is_exhaustive(), "{}", outcome.end);
        let mut slips = outcome.found.slips.iter();
        assert!(
            slips.any(|it| (it.edge.tile, it.edge.side.index(), &it.meant) == (tile, 0, &meant))
        );
    }
}

#[test]
fn two_slips_on_one_joint_are_found() {
    for (rest, pair) in [("match: a=b", ["a", "b"]), ("match: 0=0", ["0", "0"])] {
        let found = diagnosis(&format!("size: 2x1\nborder: 0\n{rest}\n0 x 0 0\n0 0 0 y"));
        let mut meant = found.double_slips.iter();
        assert!(found.slips.is_empty());
        assert!(meant.any(|[one, other]| [&one.meant, &other.meant] == pair));
    }
}

#[test]
fn other_readings_are_named() {
    let readings = |text: &str| {
        diagnosis(text)
            .readings
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
    };
    let mixed: Vec<_> = halves(8, 1)
        .into_iter()
        .map(|[n, e, s, w]| [n, s, w, e])
        .collect();
    assert!(readings(&bare(&mixed)).contains(&"order: NSWE".into()));
    let two_parts = |name: String| {
        name.strip_prefix('-')
            .map_or(format!("{name}F"), |name| format!("{name}B"))
    };
    let tiles: Vec<_> = halves(9, 1)
        .into_iter()
        .map(|edges| edges.map(two_parts))
        .collect();
    assert!(readings(&bare(&tiles)).contains(&"match: halves".into()));
    let fridge = named(["1", "2", "3", "4"], ["@", "-@"], " ");
    assert!(
        readings(&format!("place: 1 at 2,2\nplace: 2 at 1,1\n{fridge}"))
            .contains(&"place: none".into())
    );
}

#[test]
fn a_board_too_large_to_search_still_has_suspects() {
    let generate = Generate::new(Size::new(16, 16))
        .unwrap()
        .framed(true)
        .labels(17);
    let mut tiles = names(&generate.solve(&budget()).found.unwrap());
    let tile = tiles
        .iter()
        .position(|edges| edges[0] == "1" && !edges.contains(&"0".into()))
        .unwrap();
    tiles[tile][0] = "2".into();
    let outcome = Diagnose::new(&read(&bare(&tiles))).solve(&budget().steps(2_000_000));
    assert!(outcome.end.is_stopped());
    let suspects = outcome.found.suspects;
    assert!(suspects.iter().any(|slip| (
        slip.edge.tile,
        slip.edge.side.index(),
        slip.meant.as_str()
    ) == (tile, 0, "1")));
    assert!(suspects.len() < 150);
}

#[test]
fn following_the_hints_solves_the_puzzle() {
    let mut puzzle = framed(4, 3);
    for _ in 0..16 {
        let Some(Advice::Place(next)) = Hint::new(&puzzle).solve(&budget()).found else {
            panic!("{puzzle}")
        };
        let placements = [puzzle.placements(), &[next]].concat();
        puzzle = puzzle.with_placements(placements).unwrap();
    }
    assert_eq!(
        Hint::new(&puzzle).solve(&budget()).found,
        Some(Advice::Solved)
    );
    assert_eq!(Board::placed(&puzzle).unwrap().check(&puzzle), Ok(()));
}

#[test]
fn a_stopped_hint_gives_no_advice() {
    let outcome = Hint::new(&framed(12, 1)).solve(&budget().steps(10));
    assert!(outcome.found.is_none() && outcome.end.is_stopped());
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn advice_is_true(recipe in recipes(4..=6, 3..=6), count in 0usize..4, shift in 0usize..6) {
        let cells = recipe.size.area();
        let placed: Vec<_> = (0..count).map(|tile| {
            let (row, column) = Topology::from(recipe.size).position((tile + shift) % cells);
            Placement::new(tile, row, column)
        }).collect();
        let with = |placed: Vec<Placement>| recipe.puzzle().with_placements(placed).unwrap();
        let without = |some: &[Placement]| solvable(&with(placed.iter().copied().filter(|it| !some.contains(it)).collect()));
        let advice = Hint::new(&with(placed.clone())).solve(&budget()).found.unwrap();
        prop_assert_eq!(matches!(advice, Advice::Place(_)), without(&[]));
        prop_assert_eq!(advice == Advice::Impossible, !without(&placed));
        match advice {
            Advice::Place(next) => prop_assert!(solvable(&with([&placed[..], &[next]].concat()))),
            Advice::RemoveOne(wrong) => prop_assert!(placed.iter().all(|&one| wrong.contains(&one) == without(&[one]))),
            Advice::RemoveAll(wrong) => prop_assert!(without(&wrong) && !without(&wrong[1..])),
            _ => {}
        }
    }
}
