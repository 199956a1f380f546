//! New puzzles. A solved board is drawn at random, cut up and shuffled. To make it unique, each
//! other solution that turns up is spoilt by drawing again one of the edges on which it relies.

mod draft;
mod rules;

use self::draft::Draft;
use self::rules::Rules;
use crate::text::printable;
use crate::tiles::Solve;
use crate::tiles::model::{Matching, Puzzle, PuzzleError, Topology, Usage};
use crate::tiles::tuning::generate::{ATTEMPTS, LABELS_FOR_REUSE};
use crate::{Search, Skip, Solver};

/// Makes a puzzle that has a solution. The same settings and seed give the same puzzle. It finds
/// none if it is stopped, if the labels are too few for a unique one, or if its settings fail
/// [`Generate::check`].
///
/// ```
/// use puzzles::tiles::{Count, Generate, Matching, Size};
/// use puzzles::{Budget, Solver};
///
/// let generate = Generate::new(Size::new(3, 3))?.matching(Matching::Halves).unique(true).seed(7);
/// let puzzle = generate.solve(&Budget::default()).found.expect("there are enough labels");
/// assert_eq!(Count::new(&puzzle).solve(&Budget::default()).found.distinct, 1u8.into());
/// # Ok::<(), puzzles::tiles::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generate {
    rules: Rules,
    labels: Option<u16>,
    unique: bool,
    seed: u64,
}

impl Generate {
    /// Asks for a puzzle on a board, or on a rectangle of some [`Size`](crate::tiles::Size), in
    /// which equal labels meet and tiles turn, with no border.
    pub fn new(board: impl Into<Topology>) -> Result<Self, PuzzleError> {
        let board = board.into();
        match board.cells() {
            0 => return Err(PuzzleError::NoCells),
            cells if cells > Puzzle::MAX_TILES => return Err(PuzzleError::TooLarge),
            _ => {}
        }
        let rules = Rules {
            board,
            matching: Matching::Same,
            rotate: true,
            flip: false,
            two_faced: false,
            framed: false,
            labelled_frame: false,
            usage: Usage::All,
            spare: None,
            missing: 0,
        };
        Ok(Self {
            rules,
            labels: None,
            unique: false,
            seed: 0,
        })
    }

    /// Draws the labels from 1 to `count`, which is at least 1. With halves each also has its
    /// negative, and with pairs this has no effect. The default grows with the board, so that
    /// there are few solutions.
    pub fn labels(mut self, count: u16) -> Self {
        self.labels = Some(count.max(1));
        self
    }

    /// Sets which labels meet.
    pub fn matching(mut self, matching: Matching) -> Self {
        self.rules.matching = matching;
        self
    }

    /// Sets whether the tiles turn.
    pub fn rotate(mut self, rotate: bool) -> Self {
        self.rules.rotate = rotate;
        self
    }

    /// Sets whether the tiles may be turned over.
    pub fn flip(mut self, flip: bool) -> Self {
        self.rules.flip = flip;
        self
    }

    /// Sets whether each tile has a second face, which the solution does not need.
    pub fn two_faced(mut self, two_faced: bool) -> Self {
        self.rules.two_faced = two_faced;
        self
    }

    /// Sets whether the outside is a border of `0`.
    pub fn framed(mut self, framed: bool) -> Self {
        self.rules.framed = framed;
        self
    }

    /// Sets whether the border has a label of its own for each outer side. This wins over
    /// [`Self::framed`].
    pub fn labelled_frame(mut self, labelled: bool) -> Self {
        self.rules.labelled_frame = labelled;
        self
    }

    /// Sets how often each tile is used. With [`Usage::Any`], no two tiles look alike.
    pub fn usage(mut self, usage: Usage) -> Self {
        self.rules.usage = usage;
        self
    }

    /// Sets how many tiles are left over, which implies [`Usage::Some`] unless tiles are reused.
    /// Without it, that usage leaves a quarter as many as there are cells.
    pub fn spare(mut self, tiles: usize) -> Self {
        self.rules.spare = Some(tiles.min(Puzzle::MAX_TILES));
        self
    }

    /// Sets how many cells stay empty.
    pub fn missing(mut self, cells: usize) -> Self {
        self.rules.missing = cells;
        self
    }

    /// Sets whether there must be only one distinct solution.
    pub fn unique(mut self, unique: bool) -> Self {
        self.unique = unique;
        self
    }

    /// Sets the seed of the random choices.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Checks that the settings can make a puzzle together, and one that is safe to print.
    pub fn check(&self) -> Result<(), PuzzleError> {
        let (board, missing) = (&self.rules.board, self.rules.missing);
        if let Matching::Pairs(pairs) = &self.rules.matching {
            for name in pairs.iter().flat_map(|(one, other)| [one, other]) {
                if printable(name) != *name {
                    return Err(PuzzleError::ControlCharacter(name.clone()));
                }
            }
        }
        // Any tiles will do to try the other settings on.
        let face = || std::iter::repeat_n("1", board.shape().edges());
        let tiles = board.cells().saturating_sub(missing).max(1) + self.rules.spare();
        let builder = (0..tiles).fold(self.rules.builder(), |builder, _| {
            match self.rules.two_faced {
                true => builder.two_faced(face(), face()),
                false => builder.tile(face()),
            }
        });
        builder.build().map(drop)
    }

    /// The pairs of labels that a joint may show.
    fn pairs(&self) -> Vec<(String, String)> {
        let enough = match self.rules.usage {
            Usage::Any if !self.unique => LABELS_FOR_REUSE,
            _ => self.rules.enough_labels(),
        };
        let count = |default: usize| 1..=self.labels.map_or(default, usize::from);
        match &self.rules.matching {
            Matching::Same => count(enough)
                .map(|n| (n.to_string(), n.to_string()))
                .collect(),
            Matching::Halves => count(enough.div_ceil(2))
                .map(|n| (n.to_string(), format!("-{n}")))
                .collect(),
            Matching::Pairs(pairs) => pairs.clone(),
        }
    }

    /// There is no puzzle if the search is stopped, or gives up.
    fn make(&self, cx: &Search) -> Result<Option<Puzzle>, PuzzleError> {
        self.check()?;
        let pairs = self.pairs();
        let mut draft = Draft::new(&self.rules, &pairs, self.seed);
        for _ in 0..ATTEMPTS {
            if cx.step(100 * self.rules.board.cells() as u64).is_err() {
                return Ok(None);
            }
            let cut = draft.cut()?;
            let planted = cut.planted.check(&cut.puzzle);
            planted.expect("a puzzle has the solution that it was cut from");
            if !self.unique {
                return Ok(Some(cut.puzzle));
            }
            let solutions = Solve::first(&cut.puzzle).limit(2).search(cx);
            if solutions.len() < 2 {
                return Ok(cx.step(0).is_ok().then_some(cut.puzzle));
            }
            draft.spoil(&cut, &solutions);
        }
        let rest = format!("all but {ATTEMPTS} boards, none of which had only one solution");
        cx.skip_as(Skip::Effort, rest);
        Ok(None)
    }
}

impl Solver for Generate {
    type Output = Option<Puzzle>;

    fn search(&self, cx: &Search) -> Option<Puzzle> {
        self.make(cx).unwrap_or_else(|error| {
            cx.skip_as(Skip::Other, format!("every board, because {error}"));
            None
        })
    }
}
