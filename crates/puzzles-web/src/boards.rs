//! Boards that are not full: one that a person lays, and one that a search does.

use puzzles::command::InputError;
use puzzles::tiles::commands::Input;
use puzzles::tiles::{Board, Parts, Picture, Piece, Placement, Puzzle, Settings, Step, Steps};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::request::Request;

/// A picture of more cells would hold up the page, and show only specks.
const MOST_DRAWN: usize = 2500;

pub fn refuse_if_too_large(puzzle: &Puzzle) -> Result<(), InputError> {
    if puzzle.topology().cells() > MOST_DRAWN {
        let why =
            format_args!("the page draws up to {MOST_DRAWN} cells; the command line does more");
        return Err(InputError::new(why));
    }
    Ok(())
}

/// The board with the placed tiles, and every way to show each tile.
pub fn placed(request: &Request) -> Result<Value, InputError> {
    let input = Input::new(request.text, &request.options()?)?;
    let (puzzle, mut parts) = (input.puzzle(), Parts::new(input.puzzle()));
    refuse_if_too_large(puzzle)?;
    let mut board = with(puzzle, puzzle.placements());
    let mut looks = |tile| {
        let look =
            |piece| json!({ "drawing": parts.piece(piece, 0), "edges": edges(puzzle, piece, 0) });
        Value::from_iter(puzzle.pieces_of(tile).map(look))
    };
    board["tiles"] = (0..puzzle.tiles().len()).map(&mut looks).collect();
    Ok(board)
}

/// A picture of some placed tiles, and where its cells are.
pub fn with(puzzle: &Puzzle, placements: &[Placement]) -> Value {
    let (topology, parts) = (puzzle.topology(), Parts::new(puzzle));
    let (mut picture, mut pieces) = (Picture::empty(puzzle), vec![None; topology.cells()]);
    for &placed in placements {
        let cell = puzzle.cell_of(placed);
        pieces[cell] = puzzle.pieces_for(placed).next();
        picture.set(cell, pieces[cell]);
    }
    let cells = pieces.iter().enumerate().map(|(cell, piece)| {
        let (row, column) = topology.position(cell);
        json!({
            "row": row + 1,
            "column": column + 1,
            "centre": parts.centre(cell),
            "corners": parts.corners(cell),
            "piece": piece.map(|piece| json!({
                "tile": piece.tile + 1,
                "turns": piece.turns,
                "edges": edges(puzzle, piece, cell),
            })),
        })
    });
    let board = Board::new(topology.clone(), pieces.iter().copied());
    json!({
        "svg": picture.svg(),
        "extent": parts.extent(),
        "cells": Vec::from_iter(cells),
        "mismatches": board.mismatches(puzzle).count(),
        "solved": board.check(puzzle).is_ok(),
    })
}

/// What a screen reader says of a piece.
fn edges(puzzle: &Puzzle, piece: Piece, cell: usize) -> String {
    let edge = |side| {
        let label = puzzle.name(puzzle.shown(piece).edge(side));
        format!("{} {label}", puzzle.topology().side_name(cell, side))
    };
    Vec::from_iter(puzzle.shape().sides().map(edge)).join(", ")
}

/// Asks for the search after `to` moves, or at its first solution after move `from` if that is
/// sooner.
#[derive(Default, Deserialize)]
#[serde(default)]
struct WatchOptions {
    from: usize,
    to: usize,
    #[serde(flatten)]
    settings: Settings,
}

/// Replaying the earlier moves takes far less time than watching them did, so no search is kept.
pub fn watch(request: &Request) -> Result<Value, InputError> {
    let WatchOptions { from, to, settings } = request.options()?;
    let input = Input::new(request.text, &settings)?;
    let puzzle = input.puzzle();
    refuse_if_too_large(puzzle)?;
    let (mut steps, mut picture) = (Steps::new(puzzle), Picture::empty(puzzle));
    let (mut moves, mut tries, mut solutions) = (0, 0, 0);
    let (mut last, mut changed) = ("start", None);
    while moves < to && !(last == "solved" && moves > from) {
        (last, changed) = match steps.next() {
            Some(Step::Place { cell, piece }) => ("place", Some((cell, piece))),
            Some(Step::TakeBack { cell }) => ("take back", Some((cell, None))),
            Some(Step::Solved(_)) => ("solved", None),
            None => {
                (last, changed) = ("end", None);
                moves += 1;
                break;
            }
        };
        moves += 1;
        tries += usize::from(last == "place");
        solutions += usize::from(last == "solved");
        if let Some((cell, piece)) = changed {
            picture.set(cell, piece);
        }
    }
    let cell = changed.map(|(cell, piece)| {
        let (row, column) = puzzle.topology().position(cell);
        json!({ "row": row + 1, "column": column + 1, "tile": piece.map(|it| it.tile + 1) })
    });
    Ok(json!({
        "svg": picture.svg(),
        "moves": moves,
        "tries": tries,
        "solutions": solutions,
        "last": last,
        "cell": cell,
    }))
}
