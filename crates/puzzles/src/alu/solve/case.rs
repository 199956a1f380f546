//! The accepted inputs that bear out some facts. They are every combination of the solutions of
//! independent groups, so extremes are found group by group and counts multiply.

use std::ops::Range;

use super::automaton::interpreted;
use super::group::Group;
use super::walk::{Position, Seek};
use crate::alu::digits::Order;
use crate::alu::effort::{Effort, Halt, Result, Room};
use crate::alu::int::Int;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Fact, Fork, Parts, Reduction};

#[derive(Debug)]
struct Member<'a> {
    group: Group<'a>,
    /// The group's stretch of the case's `path`.
    path: Range<usize>,
    /// The first open comparison, at which the group can be split if it is too hard.
    fork: Option<Box<Fork>>,
    count: Option<Int>,
}

#[derive(Debug, Default)]
pub struct Case<'a> {
    pub facts: Vec<Fact>,
    members: Vec<Member<'a>>,
    path: Vec<Position>,
    /// For each place of the input, its member and its depth there.
    places: Vec<(usize, usize)>,
    /// The input that the walks stand at, as text.
    pub input: Vec<u8>,
    /// The member that was worked on last.
    busy: usize,
    _room: Option<Room<'a>>,
}

impl<'a> Case<'a> {
    pub fn new(puzzle: &Puzzle, facts: Vec<Fact>, effort: &mut Effort<'a>) -> Result<Self> {
        let is_whole = facts.is_empty();
        match Self::reduced(puzzle, facts, effort) {
            Err(why @ (Halt::TooLarge(_) | Halt::NoRoom)) if is_whole => {
                let mut case = Self::empty(puzzle, 1, effort)?;
                let group = Group::Automaton(interpreted(puzzle, why, effort)?);
                case.add(group, 0..puzzle.program.inputs, None);
                Ok(case)
            }
            result => result,
        }
    }

    fn reduced(puzzle: &Puzzle, facts: Vec<Fact>, effort: &mut Effort<'a>) -> Result<Self> {
        let mut reduction = Reduction::new(facts, effort);
        reduction.run(puzzle, effort)?;
        let parts = Parts::of(reduction.graph());
        let parts = parts.iter(reduction.graph());
        let mut case = Self::empty(puzzle, parts.len(), effort)?;
        for part in parts {
            effort.tick(32)?;
            let group = Group::new(part, reduction.needs(), puzzle, effort)?;
            let fork = matches!(group, Group::Automaton(_)).then(|| reduction.open_fork(part));
            case.add(group, part.digits.iter().copied(), fork.flatten());
        }
        case.facts = reduction.facts;
        Ok(case)
    }

    fn empty(puzzle: &Puzzle, members: usize, effort: &Effort<'a>) -> Result<Self> {
        let (digits, mut room) = (puzzle.program.inputs, effort.room());
        room.cover(members * size_of::<Member>() + digits * 3 * size_of::<Position>())?;
        Ok(Self {
            members: Vec::with_capacity(members),
            path: Vec::with_capacity(digits),
            places: vec![(0, 0); digits],
            input: vec![b'0'; digits],
            _room: Some(room),
            ..Self::default()
        })
    }

    #[inline]
    fn add(&mut self, group: Group<'a>, places: impl Iterator<Item = usize>, fork: Option<&Fork>) {
        let start = self.path.len();
        for (depth, place) in places.enumerate() {
            self.places[place] = (self.members.len(), depth);
            self.path.push(Position::at(place));
        }
        let (path, fork) = (start..self.path.len(), fork.cloned().map(Box::new));
        self.members.push(Member {
            group,
            path,
            fork,
            count: None,
        });
    }

    pub fn has_forks(&self) -> bool {
        self.members.iter().any(|member| member.fork.is_some())
    }

    /// Where to split the group on which the last piece of work ended.
    pub fn fork(&self) -> Option<&Fork> {
        self.members.get(self.busy)?.fork.as_deref()
    }

    #[inline]
    fn seek(
        &mut self,
        member: usize,
        seek: Seek,
        order: Order,
        effort: &mut Effort,
    ) -> Result<bool> {
        self.busy = member;
        let Member { group, path, .. } = &mut self.members[member];
        group.method().seek(
            &mut self.path[path.clone()],
            seek,
            order,
            &mut self.input,
            effort,
        )
    }

    /// Moves to the first input.
    pub fn start(&mut self, order: Order, effort: &mut Effort) -> Result {
        for member in 0..self.members.len() {
            if !self.seek(member, Seek::First(0), order, effort)? {
                return Err(Halt::Impossible);
            }
        }
        Ok(())
    }

    /// Moves to the next input, if there is one, like an odometer whose wheels are the groups'.
    pub fn advance(&mut self, order: Order, effort: &mut Effort) -> Result<bool> {
        for turned in (0..self.places.len()).rev() {
            let (member, depth) = self.places[turned];
            if !self.seek(member, Seek::Next(depth), order, effort)? {
                continue;
            }
            for place in turned + 1..self.places.len() {
                // Each other group starts again at its first digit after the one that turned.
                let (member, depth) = self.places[place];
                let path = &self.path[self.members[member].path.start..];
                if depth == 0 || path[depth - 1].place < turned {
                    self.seek(member, Seek::First(depth), order, effort)?;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    pub fn count(&mut self, effort: &mut Effort<'a>) -> Result<Int> {
        // Small counts are multiplied up in a word first, which saves most work on big numbers.
        let (mut total, mut recent) = (Int::ONE, Int::ONE);
        for (index, member) in self.members.iter_mut().enumerate() {
            self.busy = index;
            let count = match &member.count {
                Some(count) => count,
                None => member.count.insert(member.group.method().count(effort)?),
            };
            if count.is_zero() {
                return Err(Halt::Impossible);
            }
            recent *= count;
            if recent.bits() > 56 {
                effort.tick(total.heap_words())?;
                total = total * std::mem::replace(&mut recent, Int::ONE);
            }
        }
        Ok(total * recent)
    }

    pub fn memo_bytes(&mut self) -> usize {
        self.members
            .iter_mut()
            .map(|member| member.group.method().memo_bytes())
            .sum()
    }

    pub fn forget(&mut self) {
        self.members
            .iter_mut()
            .for_each(|member| member.group.method().forget());
    }
}
