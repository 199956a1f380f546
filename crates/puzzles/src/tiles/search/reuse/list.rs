//! Every distinct solution, starting with a random one.
//!
//! The search tries the first solution's look first in every cell, so it comes to that board
//! without a step back, and then to those that differ from it only near the end. Of the boards
//! that are images of one another, the one that comes first in that order is listed. This can be
//! told from the board alone, so no board is remembered.

use std::ops::ControlFlow;

use super::fill::{Sweep, fill};
use super::looks::{Look, Looks};
use super::window::{Window, members};
use crate::random::seeded;
use crate::tiles::compile::Group;
use crate::tiles::model::{Board, Piece, Puzzle, Symmetry, Tile};
use crate::{Meter, Search, Stopped};

/// Hands one board of each distinct solution to `sink`, until that breaks.
pub fn each(
    puzzle: &Puzzle,
    seed: Option<u64>,
    cx: &Search,
    mut sink: impl FnMut(Board) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Stopped> {
    let (looks, cells) = (Looks::new(puzzle), puzzle.topology().cells());
    let bytes = size_of::<Look>() + size_of::<Option<Piece>>();
    let mut memory = cx.reserve(bytes * cells)?;
    let first = match fill(&looks, &mut seeded(seed.unwrap_or(0)), cx)? {
        Sweep::Map(map) if sink(looks.board(&map)).is_break() => {
            return Ok(ControlFlow::Break(()));
        }
        Sweep::Map(map) => map,
        Sweep::Impossible if puzzle.missing() == 0 => return Ok(ControlFlow::Continue(())),
        // Other cells may have to stay empty, which only the full search can tell.
        Sweep::Impossible => Vec::new(),
    };
    memory
        .grow(size_of::<usize>() * cells + size_of::<Symmetry>() * puzzle.symmetries().count())?;
    let order = BoardOrder {
        looks: &looks,
        first: &first,
        group: Group::of(puzzle),
    };
    let (mut window, meter) = (Window::new(&looks, cx), &mut cx.meter());
    window.open(&Vec::from_iter(0..cells), puzzle.missing(), &[], meter)?;
    while window.advance(|cell, set| order.least(cell, set), meter)? {
        let map = &window.chosen;
        meter.tick(8 * cells as u64)?;
        if *map != first && order.leads_its_images(map, meter)? && sink(looks.board(map)).is_break()
        {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// The order in which the search comes to boards.
struct BoardOrder<'a> {
    looks: &'a Looks<'a>,
    /// The first solution, or nothing.
    first: &'a [Look],
    group: Group<'a>,
}

impl BoardOrder<'_> {
    fn least(&self, cell: usize, set: &[u64]) -> Look {
        let is_left = |&look: &Look| set[look as usize / 64] >> (look % 64) & 1 == 1;
        let least = self
            .first
            .get(cell)
            .copied()
            .filter(is_left)
            .or_else(|| members(set).next());
        least.expect("no set is empty")
    }

    /// Looks are numbered in the order of their tiles, so the tiles can be compared in their place.
    fn rank(&self, cell: usize, tile: Tile) -> (bool, Tile) {
        let first = self.first.get(cell).map(|&look| self.looks.tile(look));
        (first != Some(&tile), tile)
    }

    /// Whether no image of `map` is a solution that comes before it.
    fn leads_its_images(&self, map: &[Look], meter: &mut Meter) -> Result<bool, Stopped> {
        let (looks, puzzle) = (self.looks, self.looks.puzzle);
        let picture = |cell: usize| *looks.tile(map[cell]);
        let earlier = self.group.find_image(picture, meter, |symmetry, cell| {
            let image = self.group.image(picture, symmetry);
            let is_obeyed = |&placed| {
                looks
                    .obeying(placed, image(puzzle.cell_of(placed)))
                    .next()
                    .is_some()
            };
            self.rank(cell, image(cell)) < self.rank(cell, picture(cell))
                && puzzle.placements().iter().all(is_obeyed)
        })?;
        Ok(earlier.is_none())
    }
}
