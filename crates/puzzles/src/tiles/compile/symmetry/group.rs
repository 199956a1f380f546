//! The symmetries that `distinct` does not tell apart, and what they do to a picture.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::tiles::model::{Puzzle, Symmetry, Tile, Topology};
use crate::{Meter, Stopped};

/// The steps that working out one cell of an image counts as.
const CELL_STEPS: u64 = 8;

/// A group of symmetries of a board. The identity comes first.
#[derive(Clone, Debug)]
pub struct Group<'p> {
    pub board: &'p Topology,
    pub elements: SmallVec<[Symmetry; 4]>,
}

impl<'p> Group<'p> {
    pub fn of(puzzle: &'p Puzzle) -> Self {
        Self {
            board: puzzle.topology(),
            elements: puzzle.symmetries().collect(),
        }
    }

    pub fn order(&self) -> usize {
        self.elements.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = Symmetry> + Clone {
        self.elements.iter().copied()
    }

    /// The elements that `keep` something, which make a group too.
    pub fn subgroup(&self, keep: impl Fn(Symmetry) -> bool) -> Self {
        Self {
            board: self.board,
            elements: self.iter().filter(|&element| keep(element)).collect(),
        }
    }

    /// What `inner` becomes when the board is first moved by `outer`.
    pub fn conjugate(&self, inner: Symmetry, outer: Symmetry) -> Symmetry {
        let board = self.board;
        outer.inverse(board).then(board, inner).then(board, outer)
    }

    /// The look of any cell in an image of `picture`. This moves the picture by the inverse of
    /// `element`, which is an element too.
    pub fn image(
        &self,
        picture: impl Fn(usize) -> Tile + Copy,
        element: Symmetry,
    ) -> impl Fn(usize) -> Tile + Copy {
        let board = self.board;
        move |cell| {
            let (there, orientation) = element.apply(board, cell);
            picture(there).oriented(orientation.inverse(board.shape()))
        }
    }

    /// The first element whose image differs from `picture` and is `wanted`, which is asked with
    /// that element and the first cell that differs.
    ///
    /// An image that does not differ costs a look at every cell. But the elements that keep a
    /// picture make a group, so a few of them show all the others.
    pub fn find_image(
        &self,
        picture: impl Fn(usize) -> Tile + Copy,
        meter: &mut Meter,
        mut wanted: impl FnMut(Symmetry, usize) -> bool,
    ) -> Result<Option<Symmetry>, Stopped> {
        let (cells, mut keeping) = (self.board.cells(), Generated::default());
        for element in self.iter().skip(1) {
            if keeping.members.contains(&element) {
                continue;
            }
            let image = self.image(picture, element);
            let differing = (0..cells).find(|&cell| image(cell) != picture(cell));
            meter.tick(CELL_STEPS * differing.map_or(cells, |cell| cell + 1) as u64)?;
            match differing {
                None => keeping.add(self.board, element, meter)?,
                Some(cell) if wanted(element, cell) => return Ok(Some(element)),
                Some(_) => {}
            }
        }
        Ok(None)
    }

    /// The least image of `picture`, which is the same for all of them.
    pub fn least_image(&self, picture: &[Tile], meter: &mut Meter) -> Result<Vec<Tile>, Stopped> {
        let mut least = picture.to_vec();
        loop {
            let picture = |cell: usize| least[cell];
            let is_less = |element, cell| self.image(picture, element)(cell) < picture(cell);
            let Some(element) = self.find_image(picture, meter, is_less)? else {
                return Ok(least);
            };
            meter.tick(CELL_STEPS * least.len() as u64)?;
            let lesser = (0..least.len()).map(self.image(picture, element)).collect();
            least = lesser;
        }
    }
}

/// The group that some symmetries generate.
#[derive(Default)]
struct Generated {
    generators: Vec<Symmetry>,
    members: FxHashSet<Symmetry>,
}

impl Generated {
    /// The memory of one member, in the set and in the list of those that are still to be followed.
    const BYTES: usize = 4 * size_of::<Symmetry>();

    fn add(
        &mut self,
        board: &Topology,
        generator: Symmetry,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        self.generators.push(generator);
        let mut unfollowed =
            Vec::from_iter(self.members.iter().copied().chain([Symmetry::IDENTITY]));
        while let Some(member) = unfollowed.pop() {
            meter.tick(CELL_STEPS * self.generators.len() as u64)?;
            // The members only save time, so the search can do without those that do not fit.
            if Self::BYTES * self.members.len() > meter.search().memory_left() {
                break;
            }
            let products = self.generators.iter().map(|&next| member.then(board, next));
            unfollowed.extend(products.filter(|&product| self.members.insert(product)));
        }
        Ok(())
    }
}
