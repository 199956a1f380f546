//! The one search behind every numbers solver.
//!
//! The values of a part of the hand are its literals and every binary operation on the values of
//! two smaller parts, with chains of unary operations on top. Small parts are stored in tables
//! (`forward`), and large ones are searched from the targets back to those (`backward`). `plan`
//! chooses where the two meet, `reach` follows the plan, and `rounds` sets the bounds.
//!
//! `every` and `closest` answer those questions on the same tables. Two kinds of hand come by the
//! thousand and skip the tables: one target from four numbers (`small`), and the count of a
//! Countdown hand (`window`).

mod account;
mod backward;
mod bounds;
mod chains;
mod closest;
mod draw;
mod every;
mod express;
mod fill;
mod filter;
mod fingerprint;
mod formula;
mod forward;
mod goals;
mod hand;
mod invert;
mod moves;
mod pairs;
mod plan;
mod pursuit;
mod reach;
mod relay;
mod rounds;
mod shelf;
mod shortcuts;
mod sieve;
mod skipped;
mod small;
mod space;
mod spelling;
mod table;
mod walk;
mod window;

use std::sync::Arc;

use super::{Answer, Answers, Rules, Targets};
use crate::Search;
use goals::Goals;
pub(super) use hand::Hand;
use moves::Moves;
use shelf::Shelf;

/// The sum of the costs of the operations and literals in an expression.
type Cost = u16;

/// Rules that are ready for searching, and what hands under them share.
#[derive(Debug)]
pub(super) struct Game {
    moves: Moves,
    shelf: Option<Shelf>,
}

impl Game {
    pub fn new(rules: &Rules, shared: bool) -> Arc<Self> {
        Arc::new(Self {
            moves: Moves::new(rules),
            shelf: shared.then(Shelf::default),
        })
    }

    pub fn rules(&self) -> &Rules {
        &self.moves.rules
    }
}

/// One question, with all its options.
#[derive(Clone, Debug)]
pub(super) struct Quest {
    pub game: Arc<Game>,
    pub hand: Hand,
    pub targets: Targets,
    pub count: Count,
    pub summary: bool,
    pub closest: bool,
    pub all_answers: bool,
}

/// How many of the hand's numbers an answer uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Count {
    AsTheRulesSay,
    Fewest,
}

impl Quest {
    pub fn run(&self, cx: &Search) -> Answers {
        if self.summary
            && let Some(marks) = self.window(cx)
        {
            return Answers::from_marks(&self.targets, &marks.unwrap_or_default());
        }
        let mut goals = Goals::new(&self.targets, cx);
        let (all_answers, closest) = (
            self.all_answers && !self.summary,
            self.closest && !self.summary,
        );
        // Whether the answers so far are all that there are for their targets.
        let mut listed = true;
        match &self.targets {
            Targets::One(target) if self.is_small() => self.solve_small(target, cx, &mut goals),
            Targets::One(target) if all_answers => {
                goals.extend(self.every(cx, &[(target.clone(), target.clone())]));
            }
            _ => {
                listed = false;
                let _ = self.deepen(cx, &mut goals);
            }
        }
        if closest && !goals.is_done() {
            listed = false;
            self.approach(cx, &mut goals);
        }
        if all_answers && !listed && !cx.is_stopped() {
            let pair = |answer: &Answer| (answer.target().clone(), answer.value().clone());
            let wanted: Vec<_> = goals.answers.iter().map(pair).collect();
            goals.replace(self.every(cx, &wanted));
        }
        goals.conclude(self.summary)
    }

    fn moves(&self) -> &Moves {
        &self.game.moves
    }
}
