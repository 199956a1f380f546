//! The boards of a beam, in pages that are small enough for the cache and are used again and again.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::history::Trail;
use super::index::{BLOCK_PILES, Block, unite};
use crate::tiles::tuning::beam::PAGE_BYTES;
use crate::{Reservation, Search, Stopped};

/// The most boards in a page, so that a move names its board in a byte.
const MOST_BOARDS: usize = 256;

/// A number in a board's row. Bytes serve most puzzles, and halve the memory.
pub trait Number: Copy + Default + Send + Sync + Into<usize> + 'static {
    const MAX: usize;

    /// `value` must be at most [`Number::MAX`].
    fn new(value: usize) -> Self;

    #[inline]
    fn get(self) -> usize {
        self.into()
    }
}

impl Number for u8 {
    const MAX: usize = u8::MAX as usize;

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the type is chosen to fit")]
    fn new(value: usize) -> Self {
        value as u8
    }
}

impl Number for u16 {
    const MAX: usize = u16::MAX as usize;

    #[inline]
    #[expect(
        clippy::cast_possible_truncation,
        reason = "labels and edges are fewer"
    )]
    fn new(value: usize) -> Self {
        value as u16
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Head {
    pub trail: Trail,
    pub score: i32,
    pub mismatches: u32,
}

/// The size of a board's parts, and of a page.
#[derive(Clone, Copy, Debug)]
pub struct Dimensions {
    /// The blocks in a board's set of piles, and the numbers in its row.
    pub blocks: usize,
    pub row: usize,
    pub board_bytes: usize,
    /// The boards in a full page.
    pub boards: usize,
}

impl Dimensions {
    pub fn new<N: Number>(piles: usize, row: usize) -> Self {
        let (blocks, row) = (piles.div_ceil(BLOCK_PILES), row.next_multiple_of(4));
        let board_bytes = size_of::<Head>() + blocks * size_of::<Block>() + row * size_of::<N>();
        Self {
            blocks,
            row,
            board_bytes,
            boards: (PAGE_BYTES / board_bytes).clamp(1, MOST_BOARDS),
        }
    }
}

/// Some boards with the same cells filled.
#[derive(Debug)]
pub struct Page<N> {
    pub heads: Vec<Head>,
    /// For each board, the piles that are not used up.
    pub free: Vec<Block>,
    /// For each board: `left` of each label, `spare` of each label, and the slots.
    pub rows: Vec<N>,
    /// The piles that are free on any of its boards.
    pub free_in_any: Vec<Block>,
}

impl<N: Copy> Page<N> {
    /// Brings `free_in_any` up to date with the boards from position `from` on.
    pub fn note_free_piles(&mut self, from: usize) {
        let blocks = self.free_in_any.len();
        let sets = &self.free[from * blocks..self.heads.len() * blocks];
        for (nth, any) in self.free_in_any.iter_mut().enumerate() {
            let mut union = [if from == 0 { Block::default() } else { *any }];
            (sets.chunks_exact(blocks)).for_each(|set| unite(&mut union, &set[nth..=nth]));
            *any = union[0];
        }
    }

    /// Adds a copy of a board of another page, and returns its head.
    pub fn push_copy(&mut self, dimensions: Dimensions, other: &Self, board: usize) -> &mut Head {
        let (Dimensions { blocks, row, .. }, at) = (dimensions, self.heads.len());
        self.free[at * blocks..][..blocks].copy_from_slice(&other.free[board * blocks..][..blocks]);
        self.rows[at * row..][..row].copy_from_slice(&other.rows[board * row..][..row]);
        self.heads.push(other.heads[board]);
        &mut self.heads[at]
    }

    /// Hints that a board will soon be read. A wide beam is far larger than the caches.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn prefetch(&self, dimensions: Dimensions, board: usize) {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
            let row = self
                .rows
                .as_ptr()
                .wrapping_add(board * dimensions.row)
                .cast::<i8>();
            let head = self.heads.as_ptr().wrapping_add(board);
            let free = self.free.as_ptr().wrapping_add(board * dimensions.blocks);
            for address in [head.cast(), free.cast(), row, row.wrapping_add(64)] {
                // SAFETY: every x86-64 processor has this instruction, and it takes any address.
                unsafe { _mm_prefetch::<_MM_HINT_T1>(address) };
            }
        }
    }
}

/// This many numbers may be read or written from the start of any row, also if it is shorter.
pub const OVERHANG: usize = 96;

/// The pages that are not in use, and the memory of all.
#[derive(Debug)]
pub struct Pages<'a, N> {
    dimensions: Dimensions,
    idle: Mutex<(Vec<Page<N>>, Reservation<'a>)>,
}

impl<'a, N: Number> Pages<'a, N> {
    /// It has at least the two pages that the narrowest beam needs.
    pub fn new(dimensions: Dimensions, cx: &'a Search) -> Result<Self, Stopped> {
        let memory = cx.reserve(2 * dimensions.boards * dimensions.board_bytes)?;
        let idle = Mutex::new((
            vec![Self::allocate(dimensions), Self::allocate(dimensions)],
            memory,
        ));
        Ok(Self { dimensions, idle })
    }

    /// An empty page, unless the memory is full.
    pub fn take(&self) -> Option<Page<N>> {
        let mut idle = self.idle();
        if let Some(page) = idle.0.pop() {
            return Some(page);
        }
        let bytes = idle.1.bytes() + self.dimensions.boards * self.dimensions.board_bytes;
        let fits = idle.1.try_resize(bytes);
        drop(idle);
        fits.then(|| Self::allocate(self.dimensions))
    }

    /// Makes `count` pages idle, if they fit. What the threads allocate for themselves goes back to
    /// a heap for each, where the next beam may not find it, and the process outgrows its limit.
    pub fn stock(&self, count: usize) {
        self.give_back(Vec::from_iter(
            std::iter::from_fn(|| self.take()).take(count),
        ));
    }

    pub fn give_back(&self, pages: impl IntoIterator<Item = Page<N>>) {
        for mut page in pages {
            page.heads.clear();
            self.idle().0.push(page);
        }
    }

    /// Frees the idle pages but one, which the next ply needs. Says if there were any.
    pub fn release(&self) -> bool {
        let (pages, memory) = &mut *self.idle();
        let freed = pages.drain(pages.len().min(1)..).count();
        let bytes = memory.bytes() - freed * self.dimensions.boards * self.dimensions.board_bytes;
        freed > 0 && memory.try_resize(bytes)
    }

    fn allocate(dimensions: Dimensions) -> Page<N> {
        Page {
            heads: Vec::with_capacity(dimensions.boards),
            free: vec![Block::default(); dimensions.boards * dimensions.blocks],
            rows: vec![N::default(); dimensions.boards * dimensions.row + OVERHANG],
            free_in_any: vec![Block::default(); dimensions.blocks],
        }
    }

    fn idle(&self) -> MutexGuard<'_, (Vec<Page<N>>, Reservation<'a>)> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
