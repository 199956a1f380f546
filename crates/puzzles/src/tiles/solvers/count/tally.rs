//! The sums that the three counts are made from.
//!
//! For most puzzles it is enough to count the fillings of each term. Where a filling does not tell
//! how many labelled solutions it stands for, or the terms are of no use, each solution is visited.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use crate::tiles::compile::{Case, Compiled, Filling, Pose, Route, Term};
use crate::tiles::model::{Puzzle, Usage};
use crate::{Meter, Stopped};

/// How many solutions a puzzle has. After a stop, and for a shard, each is a lower bound.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Boards that look different: identical tiles, and identical turns of one tile, are not told
    /// apart.
    pub solutions: BigUint,
    /// The same, with boards counted once if the board's own symmetries carry them into one
    /// another. See [`Puzzle::symmetries`](crate::tiles::Puzzle::symmetries).
    pub distinct: BigUint,
    /// Every physical tile, face and turn told apart.
    pub labelled: BigUint,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Labelled {
    /// This many look like each solution.
    PerSolution(BigUint),
    /// This many have been counted.
    Total(BigUint),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub solutions: BigUint,
    /// The distinct solutions times `divisor`, which is each term's count times its multiple.
    pub weighted: BigInt,
    pub divisor: usize,
    pub labelled: Labelled,
}

impl Tally {
    pub fn new(compiled: &Compiled) -> Self {
        let Compiled { kinds, group } = compiled;
        let by_terms = kinds.puzzle.usage() != Usage::Any && Term::can_count(kinds, group);
        match by_terms
            .then(|| Filling::common_labellings(kinds))
            .flatten()
        {
            None => Self::of(Counts::default()),
            Some(labellings) => Self {
                divisor: group.order(),
                labelled: Labelled::PerSolution(labellings),
                ..Self::of(Counts::default())
            },
        }
    }

    /// The same from the puzzle itself.
    pub fn for_puzzle(puzzle: &Puzzle) -> Self {
        match puzzle.usage() {
            // Such a board can have millions of symmetries, which are not worth listing for this.
            Usage::Any => Self::of(Counts::default()),
            _ => Self::new(&Compiled::new(puzzle, None)),
        }
    }

    /// A tally that holds the counts themselves.
    pub fn of(counts: Counts) -> Self {
        Self {
            solutions: counts.solutions,
            weighted: counts.distinct.into(),
            divisor: 1,
            labelled: Labelled::Total(counts.labelled),
        }
    }

    /// The same with nothing counted.
    pub fn emptied(&self) -> Self {
        let mut empty = Self::of(Counts::default());
        if !self.needs_visits() {
            (empty.divisor, empty.labelled) = (self.divisor, self.labelled.clone());
        }
        empty
    }

    /// Whether it is filled by [`Self::visit`], and not by [`Self::add_term`].
    pub fn needs_visits(&self) -> bool {
        matches!(self.labelled, Labelled::Total(_))
    }

    /// The terms that must be searched to fill it.
    pub fn terms(&self, compiled: &Compiled) -> Vec<Term> {
        match self.needs_visits() {
            true => vec![Term::solutions(&compiled.kinds)],
            false => Term::all(&compiled.kinds, &compiled.group),
        }
    }

    /// Adds boards of the term with this number and multiple.
    pub fn add_term(&mut self, term: usize, multiple: i32, boards: BigUint) {
        if term == 0 {
            self.solutions += &boards;
        }
        self.weighted += BigInt::from(boards) * multiple;
    }

    /// Adds a full path of `route`, whose case is one of the `cases` that cover the solutions.
    pub fn visit<'a>(
        &mut self,
        compiled: &Compiled,
        cases: impl Iterator<Item = &'a Case> + Clone,
        route: &Route,
        path: &[Pose],
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (filling, weight) = (route.filling(path), route.weight(path));
        if let Labelled::Total(total) = &mut self.labelled {
            *total += filling.labellings(&compiled.kinds) * weight;
        }
        if filling.stands_for_its_picture(&compiled.kinds) {
            self.solutions += weight;
            self.weighted += u8::from(compiled.is_representative(&filling, cases, meter)?);
        }
        Ok(())
    }

    /// Adds another tally of the same puzzle.
    pub fn add(&mut self, other: &Self) {
        self.solutions += &other.solutions;
        self.weighted += &other.weighted;
        if let (Labelled::Total(total), Labelled::Total(more)) =
            (&mut self.labelled, &other.labelled)
        {
            *total += more;
        }
    }

    /// The counts so far. Until all terms that take away are in, `weighted` is not `reliable`.
    pub fn counts(&self, reliable: bool) -> Counts {
        let weighted = self
            .weighted
            .to_biguint()
            .filter(|_| reliable || self.needs_visits());
        let images = weighted.as_ref().unwrap_or(&self.solutions);
        Counts {
            solutions: self.solutions.clone(),
            distinct: images.div_ceil(&self.divisor.into()),
            labelled: match &self.labelled {
                Labelled::PerSolution(labellings) => &self.solutions * labellings,
                Labelled::Total(total) => total.clone(),
            },
        }
    }
}
