//! Boards of every shape: their cells, their symmetries, and what the builder refuses.

use std::collections::BTreeSet;

use puzzles::tiles::*;

pub fn boards() -> Vec<Topology> {
    let ring = (0..9).filter(|&at| at != 4).map(|at| (at / 3, at % 3));
    let strip = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 1)];
    let boards = [
        Ok(Size::new(3, 2).into()),
        Topology::from(Size::new(3, 2)).wrapped(),
        Topology::squares(Size::new(3, 3), ring),
        Topology::triangle(Shape::Triangle, 3),
        Topology::hexagon(Shape::Triangle, 1),
        Topology::triangles(Size::new(4, 2), strip, false),
        Topology::triangle(Shape::Hexagon, 3),
        Topology::hexagon(Shape::Hexagon, 2),
    ];
    boards.map(Result::unwrap).into()
}

fn blank(board: &Topology) -> Builder {
    let tile = vec![0; board.shape().edges()];
    Puzzle::builder()
        .board(board.clone())
        .usage(Usage::Any)
        .tiles([tile])
}

#[test]
fn named_boards_have_their_cells_and_outer_sides() {
    for n in 2..6 {
        for (board, cells, perimeter) in [
            (Topology::triangle(Shape::Triangle, n), n * n, 3 * n),
            (Topology::hexagon(Shape::Triangle, n), 6 * n * n, 6 * n),
            (
                Topology::triangle(Shape::Hexagon, n),
                n * (n + 1) / 2,
                6 * n,
            ),
            (
                Topology::hexagon(Shape::Hexagon, n),
                3 * n * (n - 1) + 1,
                12 * n - 6,
            ),
        ] {
            let board = board.unwrap();
            assert_eq!((board.cells(), board.perimeter()), (cells, perimeter));
            assert_eq!(board.joints().count(), board.joint_count());
            let tiles = vec![vec![0; board.shape().edges()]; cells];
            assert_eq!(
                Puzzle::builder().tiles(tiles).build().unwrap().topology(),
                &board
            );
        }
    }
}

/// A map of the cells, with what it does to the sides of each.
type Permutation = Vec<(usize, Orientation)>;

/// The map that takes cell 0 to `first` and keeps all joints, found by following them.
fn follow(board: &Topology, first: (usize, Orientation)) -> Option<Permutation> {
    let (shape, mut map, mut open) = (board.shape(), vec![None; board.cells()], vec![(0, first)]);
    while let Some((cell, (image, lie))) = open.pop() {
        if let Some(known) = map[cell].replace((image, lie)) {
            (known == (image, lie)).then_some(())?;
            continue;
        }
        for side in shape.sides() {
            match (
                board.across(cell, side),
                board.across(image, lie.side(shape, side)),
            ) {
                (None, None) => {}
                (Some((next, from)), Some((next_image, to))) => {
                    let mut lies = (0..shape.turns()).map(|turns| Orientation { turns, ..lie });
                    open.push((
                        next,
                        (next_image, lies.find(|it| it.side(shape, from) == to)?),
                    ));
                }
                _ => return None,
            }
        }
    }
    map.into_iter().collect()
}

#[test]
fn the_symmetries_are_the_maps_that_keep_the_joints() {
    let mut all = boards();
    for size in [(1, 1), (1, 3), (2, 2), (4, 2), (3, 3)].map(|(a, b)| Size::new(a, b)) {
        all.extend([size.into(), Topology::from(size).wrapped().unwrap()]);
    }
    // Every connected board of triangles or hexagons in a small drawing.
    for cells in 1..1u32 << 9 {
        let chosen = (0..9).filter(|at| cells >> at & 1 == 1);
        let triangles = chosen.clone().map(|at| (at / 5, at % 5));
        let hexagons = chosen.map(|at| (at / 3, at % 3 * 2 + at / 3 % 2));
        all.push(Topology::triangles(Size::new(5, 2), triangles, cells % 3 == 0).unwrap());
        all.push(Topology::hexagons(Size::new(6, 3), hexagons).unwrap());
    }
    all.retain(|board| follow(board, (0, Orientation::default())).is_some());
    assert!(all.len() > 300);
    for board in &all {
        for (rotate, flip) in [(true, true), (true, false), (false, true), (false, false)] {
            let allowed = |lie: Orientation| (rotate || lie.turns == 0) && (flip || !lie.mirrored);
            let lies = [false, true].into_iter().flat_map(|mirrored| {
                (0..board.shape().turns()).map(move |turns| Orientation { mirrored, turns })
            });
            let firsts = lies.flat_map(|lie| (0..board.cells()).map(move |cell| (cell, lie)));
            let expected: BTreeSet<_> = (firsts.filter_map(|first| follow(board, first)))
                .filter(|map| map.iter().all(|&(_, lie)| allowed(lie)))
                .collect();
            let puzzle = blank(board).rotate(rotate).flip(flip).build().unwrap();
            let group = Vec::from_iter(puzzle.symmetries());
            let map = |it: &Symmetry| {
                Vec::from_iter((0..board.cells()).map(|cell| it.apply(board, cell)))
            };
            assert_eq!(
                BTreeSet::from_iter(group.iter().map(map)),
                expected,
                "{puzzle}"
            );
            assert_eq!(
                (group[0], group.len()),
                (Symmetry::IDENTITY, expected.len())
            );
            for one in &group {
                assert_eq!(one.then(board, one.inverse(board)), Symmetry::IDENTITY);
                for other in &group {
                    let then = |(cell, lie): (usize, Orientation)| {
                        let (image, more) = other.apply(board, cell);
                        (image, lie.then(board.shape(), more))
                    };
                    assert!(
                        map(one)
                            .into_iter()
                            .map(then)
                            .eq(map(&one.then(board, *other)))
                    );
                }
            }
        }
    }
}

#[test]
fn a_frame_keeps_only_some_symmetries() {
    let square = Topology::from(Size::new(1, 1));
    let count = |frame: [u8; 4]| {
        let puzzle = blank(&square).flip(true).frame(frame).build().unwrap();
        puzzle.symmetries().count()
    };
    assert_eq!(
        [[1; 4], [1, 2, 1, 2], [1, 1, 2, 2], [1, 2, 3, 4]].map(count),
        [8, 4, 2, 1]
    );
}

#[test]
fn settings_that_mean_nothing_together_are_refused_by_name() {
    let squares = |count| Puzzle::builder().tiles(vec![[1; 4]; count]);
    let triangles = |count| Puzzle::builder().tiles(vec![[1; 3]; count]);
    let (size, triangle) = (Size::new(3, 3), || {
        Topology::triangle(Shape::Triangle, 2).unwrap()
    });
    let placed = |tile, column| Placement::new(tile, 0, column);
    for (builder, words) in [
        (
            squares(9).wrap(true).border("1"),
            &["`wrap`", "`border`"][..],
        ),
        (triangles(4).wrap(true), &["`wrap`", "`board`"]),
        (triangles(9).size(size), &["`size`", "triangles", "`board`"]),
        (
            triangles(4).size(size).board(triangle()),
            &["`size`", "`board`"],
        ),
        (squares(4).board(triangle()), &["triangle 2", "squares"]),
        (
            squares(3).two_faced(["1"; 4], ["2"; 4]).flip(true),
            &["`flip`", "tile 4", "two faces"],
        ),
        (
            squares(4).matching(Matching::Pairs(Vec::new())),
            &["`match`"],
        ),
        (squares(3).tiles([[1; 3]]), &["tile 4", "3 edges"]),
        (
            squares(3).two_faced(["1"; 4], ["2"; 6]),
            &["tile 4", "6 edges"],
        ),
        (squares(8), &["8 tiles", "`missing: 1`"]),
        (squares(10), &["10 tiles", "`use: some`", "`size: 3x3`"]),
        (squares(7).size(size), &["`missing: 2`"]),
        (squares(7).size(size).usage(Usage::Some), &["`missing: 2`"]),
        (squares(11).size(size), &["`use: some`"]),
        (squares(1).size(size).missing(9), &["`missing: 9`"]),
        (squares(1).missing(usize::MAX), &["limit"]),
        (triangles(15), &["15 triangles", "`missing: 1`"]),
        (
            Puzzle::builder().tiles([[1; 6]; 91]),
            &["triangle 13", "hexagon 6"],
        ),
        (
            squares(4).frame([1, 2, 3]),
            &["`border`", "3 labels", "8 outer sides"],
        ),
        (
            squares(1).size(Size::new(2049, 2048)).usage(Usage::Any),
            &["limit"],
        ),
        (
            squares(4).place(placed(0, 0).face(Face::Back)),
            &["one face"],
        ),
        (triangles(4).place(placed(0, 0)), &["not on the board"]),
        (triangles(4).place(placed(0, 1).turns(3)), &["0 to 2 turns"]),
        (
            squares(2)
                .size(Size::new(2, 1))
                .usage(Usage::Some)
                .missing(1)
                .place(placed(0, 0))
                .place(placed(1, 1)),
            &["stay empty"],
        ),
    ] {
        let message = builder.build().unwrap_err().to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
    let off_grid = Topology::hexagons(Size::new(2, 1), [(0, 0), (0, 1)]);
    assert_eq!(off_grid, Err(PuzzleError::OffGrid { row: 0, column: 1 }));
    assert_eq!(
        Topology::hexagon(Shape::Triangle, usize::MAX),
        Err(PuzzleError::TooManyCells)
    );
    assert_eq!(
        Topology::hexagon(Shape::Hexagon, 0),
        Err(PuzzleError::NoCells)
    );
}

/// How many ways to fill the cells pass all checks but that of the inner edges.
fn layouts(puzzle: &Puzzle, laid: &mut Vec<Option<Piece>>) -> u64 {
    if laid.len() == puzzle.topology().cells() {
        let board = Board::new(puzzle.topology().clone(), laid.clone());
        return board.check_layout(puzzle).is_ok().into();
    }
    let mut count = 0;
    for piece in puzzle.pieces().map(Some).chain([None]) {
        laid.push(piece);
        count += layouts(puzzle, laid);
        laid.pop();
    }
    count
}

#[test]
fn the_arrangements_are_the_boards_with_a_valid_layout() {
    let mut compared = 0;
    for usage in [Usage::All, Usage::Some, Usage::Any] {
        for [singles, doubles, missing, placed] in
            (0..108).map(|n| [n % 4, n / 4 % 3, n / 12 % 3, n / 36])
        {
            let builder = Puzzle::builder()
                .size(Size::new(3, 1))
                .usage(usage)
                .missing(missing);
            let builder = (0..doubles).fold(builder, |it, _| it.two_faced(["a"; 4], ["b"; 4]));
            let builder = builder
                .tiles(vec![[1; 4]; singles])
                .flip(doubles == 0 && placed == 1);
            let placements = [Placement::new(0, 0, 1), Placement::new(1, 0, 0).turns(2)];
            if let Ok(puzzle) = placements
                .into_iter()
                .take(placed)
                .fold(builder, Builder::place)
                .build()
            {
                assert_eq!(
                    puzzle.arrangements(),
                    layouts(&puzzle, &mut Vec::new()).into(),
                    "{puzzle}"
                );
                let log10 = puzzle
                    .arrangements()
                    .to_string()
                    .parse::<f64>()
                    .unwrap()
                    .log10();
                assert!((puzzle.arrangements_log10() - log10).abs() < 1e-9);
                compared += 1;
            }
        }
    }
    assert!(compared > 120, "{compared}");
}

#[test]
fn the_board_check_knows_faces_empty_cells_frames_and_wrapping() {
    let builder = Puzzle::builder()
        .size(Size::new(2, 1))
        .tiles([[1, 2, 1, 3], [1, 2, 1, 3]]);
    let check = |builder: Builder, cells: [Option<Piece>; 2]| {
        let puzzle = builder.build().unwrap();
        Board::new(puzzle.topology().clone(), cells).check(&puzzle)
    };
    let [front, back] = [Piece::new(0, 0), Piece::new(1, 0).face(Face::Back)].map(Some);
    let flipping = || builder.clone().flip(true);
    assert_eq!(check(flipping(), [front, back]), Ok(()));
    assert_eq!(
        check(builder.clone(), [front, back]),
        Err(BoardError::Turned(1))
    );
    assert_eq!(
        check(flipping().frame([1, 1, 3, 1, 3, 1]), [front, back]),
        Ok(())
    );
    assert_eq!(
        check(flipping().frame([1, 1, 3, 1, 2, 1]), [front, back]),
        Err(BoardError::Border(1))
    );
    assert_eq!(check(flipping(), [front, None]), Err(BoardError::Tiles));
    assert_eq!(
        check(flipping().usage(Usage::Some).missing(1), [front, None]),
        Ok(())
    );
    assert_eq!(
        check(flipping().usage(Usage::Some), [front, front]),
        Err(BoardError::Tiles)
    );
    assert_eq!(
        check(flipping().usage(Usage::Any), [front, front]),
        Err(BoardError::Mismatch(0, 0))
    );
    let pair = Puzzle::builder()
        .size(Size::new(2, 1))
        .tiles([[1, 2, 1, 3], [1, 4, 1, 2]]);
    let cells = [front, Some(Piece::new(1, 0))];
    assert_eq!(check(pair.clone(), cells), Ok(()));
    assert_eq!(
        check(pair.wrap(true), cells),
        Err(BoardError::Mismatch(1, 0))
    );
}
