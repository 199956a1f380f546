//! The accepted inputs that bear out some assumptions. They are every combination of the solutions
//! of independent groups, so extremes are found group by group and counts multiply.

use std::ops::Range;

use super::automaton::interpreted;
use super::choose::AnyMethod;
use super::walk::{Position, Seek};
use crate::alu::digits::Order;
use crate::alu::effort::{Effort, Halt, Memory, Result, unless_impossible};
use crate::alu::int::Int;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::{Assumption, Branch, Groups, Reduction};

/// One group of a case, with its method.
#[derive(Debug)]
struct Member<'a> {
    method: AnyMethod<'a>,
    /// The group's stretch of the case's `path`.
    path: Range<usize>,
    /// The first open comparison, at which the group can be split if it is too hard.
    branch: Option<Box<Branch>>,
    count: Option<Int>,
}

#[derive(Debug, Default)]
pub struct Case<'a> {
    pub assumptions: Vec<Assumption>,
    members: Vec<Member<'a>>,
    /// Where the walks stand, member after member.
    path: Vec<Position>,
    /// For each place of the input, its member and its depth there.
    places: Vec<(usize, usize)>,
    /// The input that the walks stand at, as text.
    pub input: Vec<u8>,
    /// The member that was worked on last.
    current: usize,
    _memory: Option<Memory<'a>>,
}

impl<'a> Case<'a> {
    /// The case with no assumptions, or `None` if reducing it proves that nothing is accepted.
    pub fn whole(puzzle: &Puzzle, effort: &mut Effort<'a>) -> Result<Option<Self>> {
        unless_impossible(Self::new(puzzle, Vec::new(), effort))
    }

    /// Reduces the puzzle under `assumptions`. If the whole puzzle is too much for the reducer, its
    /// one group is left to the interpreter.
    pub fn new(
        puzzle: &Puzzle,
        assumptions: Vec<Assumption>,
        effort: &mut Effort<'a>,
    ) -> Result<Self> {
        let is_whole = assumptions.is_empty();
        let mut reduction = Reduction::new(assumptions, effort);
        let why = match Self::reduced(puzzle, &mut reduction, effort) {
            Err(why @ (Halt::TooLarge(_) | Halt::OutOfMemory)) if is_whole => why,
            result => return result,
        };
        // The graph's long numbers are many small blocks, which an allocator keeps when they are
        // freed.
        let kept = reduction.graph().heap_bytes();
        drop(reduction);
        let mut case = Self::empty(puzzle, 1, kept, effort)?;
        let method = AnyMethod::Automaton(interpreted(puzzle, why, effort)?);
        case.add(method, 0..puzzle.program.inputs, None);
        Ok(case)
    }

    fn reduced(
        puzzle: &Puzzle,
        reduction: &mut Reduction,
        effort: &mut Effort<'a>,
    ) -> Result<Self> {
        reduction.run(puzzle, effort)?;
        let groups = Groups::of(reduction.graph());
        let groups = groups.iter(reduction.graph());
        let mut case = Self::empty(puzzle, groups.len(), 0, effort)?;
        for group in groups {
            let method = AnyMethod::new(group, reduction.required(), puzzle, effort)?;
            let branch =
                matches!(method, AnyMethod::Automaton(_)).then(|| reduction.open_branch(group));
            case.add(method, group.digits.iter().copied(), branch.flatten());
        }
        case.assumptions = std::mem::take(&mut reduction.assumptions);
        Ok(case)
    }

    /// A case with room for `members`, which also holds `more_bytes` of the memory limit.
    fn empty(
        puzzle: &Puzzle,
        members: usize,
        more_bytes: usize,
        effort: &Effort<'a>,
    ) -> Result<Self> {
        let (digits, mut memory) = (puzzle.program.inputs, effort.memory());
        memory.grow_to(
            more_bytes + members * size_of::<Member>() + digits * 3 * size_of::<Position>(),
        )?;
        Ok(Self {
            members: Vec::with_capacity(members),
            path: Vec::with_capacity(digits),
            places: vec![(0, 0); digits],
            input: vec![b'0'; digits],
            _memory: Some(memory),
            ..Self::default()
        })
    }

    #[inline]
    fn add(
        &mut self,
        method: AnyMethod<'a>,
        places: impl Iterator<Item = usize>,
        branch: Option<&Branch>,
    ) {
        let start = self.path.len();
        for (depth, place) in places.enumerate() {
            self.places[place] = (self.members.len(), depth);
            self.path.push(Position::at(place));
        }
        let (path, branch) = (start..self.path.len(), branch.cloned().map(Box::new));
        self.members.push(Member {
            method,
            path,
            branch,
            count: None,
        });
    }

    pub fn has_branches(&self) -> bool {
        self.members.iter().any(|member| member.branch.is_some())
    }

    /// Where to split the group on which the last piece of work ended.
    pub fn branch(&self) -> Option<&Branch> {
        self.members.get(self.current)?.branch.as_deref()
    }

    #[inline]
    fn seek(
        &mut self,
        member: usize,
        seek: Seek,
        order: Order,
        effort: &mut Effort,
    ) -> Result<bool> {
        self.current = member;
        let Member { method, path, .. } = &mut self.members[member];
        method.as_dyn().seek(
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
            self.current = index;
            let count = match &member.count {
                Some(count) => count,
                None => member.count.insert(member.method.as_dyn().count(effort)?),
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
            .map(|member| member.method.as_dyn().memo_bytes())
            .sum()
    }

    pub fn forget(&mut self) {
        self.members
            .iter_mut()
            .for_each(|member| member.method.as_dyn().forget());
    }
}
