//! Which tiles go to the frame. Once each cell has a tile that keeps the border there, and tiles
//! move only between cells of one class, no search can run out of tiles for the frame.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;

use crate::random::Random;
use crate::tiles::compile::{Filling, Kinds, Pile, Pin, Pins, Region, assign};
use crate::tiles::model::{Tile, Usage};

#[derive(Debug)]
pub struct Dealer<'a> {
    pub kinds: &'a Kinds<'a>,
    placed: Pins,
    /// The cells without a placed tile, by what the border asks of them in some turn. The first
    /// class is of those that it asks nothing of.
    classes: Vec<Vec<usize>>,
    /// For each class and kind, whether that kind keeps the border there.
    suits: Vec<Vec<bool>>,
}

impl<'a> Dealer<'a> {
    pub fn new(kinds: &'a Kinds<'a>) -> Self {
        let (puzzle, placed) = (kinds.puzzle, Pins::placed(kinds));
        let sides = puzzle.shape().edges();
        let mut classes = BTreeMap::from([(vec![None; sides], Vec::new())]);
        for cell in (0..puzzle.topology().cells()).filter(|&cell| placed.at(cell).is_none()) {
            let asked = Vec::from_iter(
                puzzle
                    .shape()
                    .sides()
                    .map(|side| puzzle.border_at(cell, side)),
            );
            let turned = |turns: u8| [&asked[turns.into()..], &asked[..turns.into()]].concat();
            let least = puzzle.inventory().turns().map(turned).min();
            classes
                .entry(least.unwrap_or(asked))
                .or_default()
                .push(cell);
        }
        let classes: Vec<_> = classes.into_values().collect();
        let suiting = |cells: &Vec<usize>| {
            let suits = |kind| {
                cells
                    .first()
                    .is_some_and(|&cell| look_for(kinds, kind, cell, !0).is_some())
            };
            (0..kinds.list.len()).map(suits).collect()
        };
        Self {
            kinds,
            placed,
            suits: classes.iter().map(suiting).collect(),
            classes,
        }
    }

    /// Whether more edges show the border's label than the outside takes.
    pub fn has_border_to_spare(&self) -> bool {
        let puzzle = self.kinds.puzzle;
        let border = puzzle.border().filter(|_| puzzle.missing() == 0);
        border.is_some_and(|it| puzzle.label_counts()[it.index()] > puzzle.topology().perimeter())
    }

    /// A board that keeps the border and the placed tiles, at random, if there is one.
    pub fn deal(&self, random: &mut Random) -> Option<Filling> {
        let (kinds, puzzle) = (self.kinds, self.kinds.puzzle);
        let cells = puzzle.topology().cells();
        // An item is a tile, or the blank. Each is known by its kind, and has some copies.
        let tiles =
            (0..kinds.list.len()).flat_map(|kind| kinds.unplaced(kind).iter().map(move |_| kind));
        let mut items: Vec<_> = tiles.collect();
        items.shuffle(random);
        items.extend(kinds.blank);
        let copies = |&kind: &usize| match puzzle.usage() == Usage::Any || kinds.blank == Some(kind)
        {
            true => kinds.list[kind].copies,
            false => 1,
        };
        let mut copies: Vec<_> = items.iter().map(copies).collect();
        // Tiles with the most border are the hardest to use inside, so the frame gets them first.
        let bordered = |kind| {
            kinds
                .looks(kind)
                .take(1)
                .flat_map(Tile::labels)
                .filter(|&it| Some(it) == puzzle.border())
                .count()
        };
        let accepted = |suits: &Vec<bool>| {
            let mut accepted: Vec<_> = (0..items.len())
                .filter(|&item| suits[items[item]])
                .collect();
            accepted.sort_by_cached_key(|&item| std::cmp::Reverse(bordered(items[item])));
            accepted
        };
        let needs: Vec<_> = self.classes[1..].iter().map(Vec::len).collect();
        let frame = assign(
            &needs,
            &Vec::from_iter(self.suits[1..].iter().map(accepted)),
            copies.clone(),
        )?;

        let mut chosen = vec![0; cells];
        self.placed
            .iter()
            .for_each(|pin| chosen[pin.cell] = pin.kind);
        for (&cell, item) in self.classes[1..]
            .iter()
            .flatten()
            .zip(frame.into_iter().flatten())
        {
            (chosen[cell], copies[item]) = (items[item], copies[item] - 1);
        }
        let mut rest = (0..items.len())
            .rev()
            .flat_map(|item| std::iter::repeat_n(items[item], copies[item]));
        (self.classes[0].iter().zip(&mut rest)).for_each(|(&cell, kind)| chosen[cell] = kind);
        // Where tiles may be left over, the frame can have taken fewer blanks than it must.
        let owed = rest.take_while(|&kind| kinds.blank == Some(kind));
        let filled = self.classes[1..]
            .iter()
            .flatten()
            .filter(|&&cell| kinds.blank != Some(chosen[cell]));
        for (cell, blank) in Vec::from_iter(filled.copied().zip(owed)) {
            chosen[cell] = blank;
        }
        let look = |(cell, &kind): (usize, &usize)| {
            look_for(
                kinds,
                kind,
                cell,
                self.placed.at(cell).map_or(!0, |(_, pin)| pin.ways),
            )
        };
        let picture = chosen.iter().enumerate().map(look).collect::<Option<_>>()?;
        Some(Filling {
            kinds: chosen,
            picture,
        })
    }

    /// The region of one beam. Each class of cells draws on the tiles that are dealt to it, and the
    /// first also on those that are left over. If the beam `is_free`, all cells draw on all tiles.
    pub fn region(&self, is_free: bool, random: &mut Random) -> Option<Region<'a>> {
        let (kinds, usage) = (self.kinds, self.kinds.puzzle.usage());
        let dealt = self.deal(random)?.kinds;
        // A beam cannot make sure of using the blanks if it can do without, so they stay as dealt.
        let stays = |&cell: &usize| usage != Usage::All && kinds.blank == Some(dealt[cell]);
        let blanks = (0..dealt.len())
            .filter(stays)
            .map(|cell| Pin::new(kinds, cell, dealt[cell], |_| true));
        let pins = Pins::all_of(self.placed.iter().chain(blanks))?;
        let mut left: Vec<_> = kinds.list.iter().map(|kind| kind.copies).collect();
        pins.iter().for_each(|pin| left[pin.kind] -= 1);

        let (mut piles, mut draws) = (Vec::new(), vec![None; dealt.len()]);
        for class in self.classes[1..]
            .iter()
            .filter(|_| !is_free && usage != Usage::Any)
        {
            let mut own: Vec<_> = class
                .iter()
                .filter(|cell| !stays(cell))
                .map(|&cell| dealt[cell])
                .collect();
            own.sort_unstable();
            let first = piles.len();
            for same in own.chunk_by(|a, b| a == b) {
                left[same[0]] -= same.len();
                piles.push(Pile {
                    kind: same[0],
                    copies: same.len(),
                });
            }
            class
                .iter()
                .for_each(|&cell| draws[cell] = Some(first..piles.len()));
        }
        let first = piles.len();
        let rest = left
            .into_iter()
            .enumerate()
            .filter(|&(_, copies)| copies > 0);
        piles.extend(rest.map(|(kind, copies)| Pile { kind, copies }));
        let rest = first..piles.len();
        Some(Region::with_mismatches(kinds, pins, piles, |cell| {
            draws[cell].clone().unwrap_or(rest.clone())
        }))
    }
}

/// The first of some `ways` in which a kind keeps the border in a cell.
fn look_for(kinds: &Kinds, kind: usize, cell: usize, ways: u16) -> Option<Tile> {
    let allowed = kinds
        .looks(kind)
        .enumerate()
        .filter(|&(way, _)| ways >> way & 1 == 1);
    let keeps = |&look: &Tile| kinds.blank == Some(kind) || kinds.puzzle.keeps_border(look, cell);
    allowed.map(|(_, look)| look).find(keeps)
}
