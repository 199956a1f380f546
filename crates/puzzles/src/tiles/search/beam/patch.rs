//! The cells of a board that a beam fills anew, and the tiles that it has for them. Piles and
//! labels are numbered afresh, so a small patch of a large puzzle costs no more than a small puzzle.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::border::{BorderPattern, RimEdges, border_of, border_pattern};
use crate::cast::narrow;
use crate::tiles::compile::{Filling, Kinds, Pile, Pose};
use crate::tiles::model::{Joint, Label, Placement, Side, Tile, Usage};

/// The patch's labels on the sides of a pose. The length is a power of two, so that an index
/// modulo 8 needs no check.
pub type PoseLabels = [u16; 8];

/// Which cells may draw from a pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Owner {
    Anyone,
    /// Those with this pattern, in some turn.
    Dealt(BorderPattern),
    Placed(Placement),
}

#[derive(Debug)]
pub struct Patch<'a> {
    pub(super) kinds: &'a Kinds<'a>,
    /// The board around the patch.
    base: &'a Filling,
    /// The cells, in the order in which they are filled, each with its domain.
    pub(super) cells: Vec<(usize, usize)>,
    /// The poses that a cell may hold.
    pub(super) domains: Vec<Vec<Pose>>,
    pub(super) piles: Vec<Pile>,
    /// Whether any pile has more than one tile.
    pub(super) has_copies: bool,
    /// A pose is its pile shifted left by this, plus the way in which it lies.
    pub(super) way_bits: u32,
    /// For each pose.
    pub(super) edges: Vec<PoseLabels>,
    /// The puzzle's label for each of the patch's, and whether it is of the rim.
    labels: IndexSet<(Label, bool), FxBuildHasher>,
    rim: RimEdges,
    /// For each label, those that it meets, in order.
    pub(super) partners: Vec<SmallVec<[u16; 2]>>,
    /// For each label, the edges of the piles' first faces that the border leaves over.
    pub(super) supply: Vec<usize>,
}

impl<'a> Patch<'a> {
    /// The `cells` of `base`, but for those that a placement leaves no choice.
    ///
    /// If it `keeps_deal`, the tiles stay as `base` deals them out between the frame and the inside:
    /// each moves only between cells that ask the same of the border. That rules out some boards,
    /// but a beam cannot run out of tiles for the frame.
    pub fn new(kinds: &'a Kinds<'a>, base: &'a Filling, cells: &[usize], keeps_deal: bool) -> Self {
        let puzzle = kinds.puzzle;
        let placed = puzzle.placements().iter();
        let placed: FxHashMap<_, _> = placed.map(|&it| (puzzle.cell_of(it), it)).collect();
        let owner = |cell: usize| match placed.get(&cell) {
            Some(&placed) => (puzzle.pieces_for(placed).nth(1)).map(|_| Owner::Placed(placed)),
            None if keeps_deal && puzzle.usage() != Usage::Any => {
                Some(Owner::Dealt(border_pattern(puzzle, cell)))
            }
            None => Some(Owner::Anyone),
        };
        let cells = cells.iter().filter_map(|&cell| Some((cell, owner(cell)?)));
        let cells: Vec<_> = cells.collect();

        let mut piles = IndexMap::<(Owner, usize), usize, FxBuildHasher>::default();
        for &(cell, owner) in &cells {
            *piles.entry((owner, base.kinds[cell])).or_default() += 1;
        }
        let inside = match keeps_deal && puzzle.usage() != Usage::Any {
            true => Owner::Dealt([None; _]),
            false => Owner::Anyone,
        };
        for (kind, copies) in spare_tiles(kinds, base, cells.len()) {
            *piles.entry((inside, kind)).or_default() += copies;
        }

        let mut patch = Self {
            kinds,
            base,
            cells: Vec::with_capacity(cells.len()),
            domains: Vec::new(),
            piles: Vec::with_capacity(piles.len()),
            has_copies: piles.values().any(|&copies| copies > 1),
            way_bits: kinds.ways().next_power_of_two().ilog2(),
            edges: Vec::new(),
            labels: IndexSet::default(),
            rim: RimEdges::new(puzzle),
            partners: Vec::new(),
            supply: Vec::new(),
        };
        let mut owned = FxHashMap::<Owner, Vec<usize>>::default();
        for ((owner, kind), copies) in piles {
            owned.entry(owner).or_default().push(patch.piles.len());
            patch.add_pile(Pile { kind, copies });
        }
        patch.number_other_labels(&cells);
        patch.count_supply(&cells);
        let mut known = FxHashMap::default();
        for (cell, owner) in cells {
            let key = (owner, border_of(puzzle, cell));
            let domain = *known.entry(key).or_insert_with(|| {
                patch.domains.push(patch.domain(key, &owned[&owner]));
                patch.domains.len() - 1
            });
            patch.cells.push((cell, domain));
        }
        patch
    }

    fn add_pile(&mut self, pile: Pile) {
        for look in self.kinds.looks(pile.kind).cycle().take(1 << self.way_bits) {
            let mut edges = PoseLabels::default();
            for (edge, side) in edges.iter_mut().zip(look.shape().sides()) {
                *edge = narrow(self.labels.insert_full(self.rim.edge(look, side)).0);
            }
            self.edges.push(edges);
        }
        self.piles.push(pile);
    }

    /// Adds the labels that the board shows towards the patch, and finds each label's partners.
    fn number_other_labels(&mut self, cells: &[(usize, Owner)]) {
        let board = self.kinds.puzzle.topology();
        for &(cell, _) in cells {
            let around = board
                .shape()
                .sides()
                .filter_map(|side| board.across(cell, side));
            (self.labels).extend(
                around.map(|(next, facing)| self.rim.edge(self.base.picture[next], facing)),
            );
        }
        let partners = |&(label, is_rim): &(Label, bool)| {
            let partners = self.kinds.labels.partners(label);
            let known = partners.filter_map(|partner| self.labels.get_index_of(&(partner, is_rim)));
            let mut known: SmallVec<_> = known.map(narrow).collect();
            known.sort_unstable();
            known
        };
        self.partners = self.labels.iter().map(partners).collect();
    }

    fn count_supply(&mut self, cells: &[(usize, Owner)]) {
        self.supply = vec![0; self.labels.len()];
        for (number, pile) in self.piles.iter().enumerate() {
            for &label in &self.edges[number << self.way_bits][..self.sides()] {
                self.supply[usize::from(label)] += pile.copies;
            }
        }
        let border = cells
            .iter()
            .flat_map(|it| border_of(self.kinds.puzzle, it.0));
        for label in border.filter_map(|label| self.labels.get_index_of(&(label?, false))) {
            self.supply[label] = self.supply[label].saturating_sub(1);
        }
    }

    fn domain(&self, (owner, border): (Owner, BorderPattern), piles: &[usize]) -> Vec<Pose> {
        let (puzzle, blank) = (self.kinds.puzzle, self.kinds.labels.blank);
        // A label of which the border needs every edge can lie nowhere else.
        let is_rationed = self.is_supply_known() && blank.is_none();
        let suits = |pose: usize, look: Tile| {
            let mut sides = look.labels().zip(border).zip(self.edges[pose]);
            let keeps_border = sides.all(|((label, border), own)| match border {
                Some(border) => label == border || Some(label) == blank,
                None => !is_rationed || self.supply[usize::from(own)] > 0,
            });
            let Owner::Placed(placed) = owner else {
                return keeps_border;
            };
            keeps_border && (puzzle.pieces_for(placed)).any(|piece| puzzle.shown(piece) == look)
        };
        let mut poses = Vec::new();
        for &pile in piles {
            let kind = self.piles[pile].kind;
            for (way, look) in self.kinds.looks(kind).enumerate() {
                let pose = (pile << self.way_bits) + way;
                if self.kinds.list[kind].looks >> way & 1 == 1 && suits(pose, look) {
                    poses.push(narrow(pose));
                }
            }
        }
        poses
    }

    /// Whether laying a tile takes known edges out of the supply.
    pub(super) fn is_supply_known(&self) -> bool {
        let puzzle = self.kinds.puzzle;
        puzzle.usage() != Usage::Any && !puzzle.inventory().has_backs()
    }

    pub(super) fn sides(&self) -> usize {
        self.kinds.puzzle.shape().edges()
    }

    pub(super) fn labels(&self) -> usize {
        self.labels.len()
    }

    /// The label of an empty cell, if the patch has or touches one.
    pub(super) fn blank(&self) -> Option<u16> {
        (self.labels.get_index_of(&(self.kinds.labels.blank?, false))).map(narrow)
    }

    /// The label on a side of a cell that touches the patch.
    pub(super) fn label_beside(&self, cell: usize, side: Side) -> u16 {
        let label = self.rim.edge(self.base.picture[cell], side);
        narrow((self.labels.get_index_of(&label)).expect("labels around the patch are numbered"))
    }

    #[inline]
    pub(super) fn meet(&self, one: usize, other: u16) -> bool {
        match self.partners[one][..] {
            [only] => only == other,
            ref partners => partners.binary_search(&other).is_ok(),
        }
    }

    /// The cells that it fills, in order.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.cells.iter().map(|&(cell, _)| cell)
    }

    /// How many of these joints lie between two cells outside the patch.
    pub fn outside(&self, joints: &[Joint]) -> usize {
        let (board, cells) = (
            self.kinds.puzzle.topology(),
            FxHashSet::from_iter(self.cells()),
        );
        let is_outside = |&&Joint { cell, side }: &&Joint| {
            let next = board.across(cell, side).map_or(cell, |(next, _)| next);
            !cells.contains(&cell) && !cells.contains(&next)
        };
        joints.iter().filter(is_outside).count()
    }

    /// The pile that a pose is of.
    #[inline(always)]
    pub(super) fn pile_of(&self, pose: Pose) -> usize {
        (pose >> self.way_bits) as usize
    }

    /// The whole board with these poses in the patch's cells.
    pub(super) fn filled(&self, poses: &[Pose]) -> Filling {
        let mut filling = self.base.clone();
        for (cell, &pose) in self.cells().zip(poses) {
            let edges = self.edges[pose as usize];
            let label = |side: Side| self.labels[usize::from(edges[side.index()])].0;
            filling.kinds[cell] = self.piles[self.pile_of(pose)].kind;
            filling.picture[cell] = Tile::from_fn(self.kinds.puzzle.shape(), label);
        }
        filling
    }
}

/// The kinds of which `base` leaves tiles over, and how many. No more than `cells` are of use.
fn spare_tiles(kinds: &Kinds, base: &Filling, cells: usize) -> Vec<(usize, usize)> {
    let mut spare: Vec<_> = kinds.list.iter().map(|kind| kind.copies).collect();
    match kinds.puzzle.usage() {
        Usage::Any => {
            spare.fill(cells);
            spare.truncate(kinds.blank.unwrap_or(usize::MAX));
        }
        _ => base.kinds.iter().for_each(|&kind| spare[kind] -= 1),
    }
    let spare = spare.into_iter().enumerate();
    spare.filter(|&(_, copies)| copies > 0).collect()
}
