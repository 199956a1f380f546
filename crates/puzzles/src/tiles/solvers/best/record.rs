//! The best board so far, and who hears of it.

use std::ops::ControlFlow;

use super::deal::leave_empty;
use crate::Search;
use crate::search::SaveTimer;
use crate::tiles::compile::{Filling, Kinds};
use crate::tiles::lint::fewest_mismatches;
use crate::tiles::model::{Board, Joint};

type Sink<'a> = &'a mut dyn FnMut(&Board) -> ControlFlow<()>;

pub struct Record<'a> {
    kinds: &'a Kinds<'a>,
    board: Board,
    mismatches: Vec<Joint>,
    /// No board has fewer mismatches.
    pub lower_bound: usize,
    /// `None` once it has asked for no more.
    sink: Option<Sink<'a>>,
    /// Whether the sink has had this very board, and whether it has had none as good.
    is_told: bool,
    is_gain_untold: bool,
    timer: SaveTimer,
    cx: &'a Search,
}

impl<'a> Record<'a> {
    pub fn new(kinds: &'a Kinds, board: Board, sink: Sink<'a>, cx: &'a Search) -> Self {
        let mut record = Self {
            kinds,
            mismatches: Self::check(kinds, &board),
            board,
            lower_bound: fewest_mismatches(kinds.puzzle),
            sink: Some(sink),
            is_told: false,
            is_gain_untold: true,
            timer: SaveTimer::default(),
            cx,
        };
        record.announce();
        record
    }

    /// The mismatches of a board, by the check that shares nothing with the search.
    fn check(kinds: &Kinds, board: &Board) -> Vec<Joint> {
        let layout = board.check_layout(kinds.puzzle);
        assert_eq!(layout, Ok(()), "a search laid a wrong board");
        board.mismatches(kinds.puzzle).collect()
    }

    pub fn mismatches(&self) -> &[Joint] {
        &self.mismatches
    }

    pub fn filling(&self) -> Filling {
        Filling::of(self.kinds, &self.board)
    }

    /// Whether no board is better, or none is wanted.
    pub fn is_over(&self) -> bool {
        self.mismatches.len() <= self.lower_bound || self.sink.is_none()
    }

    pub fn offer_filling(&mut self, mut filling: Filling) {
        leave_empty(self.kinds, &mut filling);
        self.offer(filling.board(self.kinds));
    }

    /// Takes `board` if it is no worse. An equal one gives the restarts something new to work on.
    pub fn offer(&mut self, board: Board) {
        let mismatches = Self::check(self.kinds, &board);
        let is_better = mismatches.len() < self.mismatches.len();
        if mismatches.len() <= self.mismatches.len() && !self.is_over() {
            (self.board, self.mismatches, self.is_told) = (board, mismatches, false);
        }
        if is_better {
            self.announce();
        }
    }

    fn announce(&mut self) {
        let matched = self.board.topology().joint_count() - self.mismatches.len();
        self.cx.report_score(matched as u64);
        self.is_gain_untold = true;
        self.tell_if_due();
    }

    /// Hands the sink a gain that it has not heard of, unless it was called too short a time ago.
    pub fn tell_if_due(&mut self) {
        if self.is_gain_untold {
            let mut timer = std::mem::take(&mut self.timer);
            let Ok(()) = timer.save_if_due(|| {
                self.tell();
                Ok::<(), std::convert::Infallible>(())
            });
            self.timer = timer;
        }
    }

    fn tell(&mut self) {
        (self.is_told, self.is_gain_untold) = (true, false);
        self.sink.take_if(|sink| sink(&self.board).is_break());
    }

    pub fn finish(mut self) -> Board {
        if self.sink.is_none() && self.mismatches.len() > self.lower_bound {
            self.cx.skip("the boards after the last that was wanted");
        } else if !self.is_told {
            self.tell();
        }
        self.board
    }
}
