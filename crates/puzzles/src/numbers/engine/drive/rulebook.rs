//! Rules made ready for searching, and what the hands under them share.
//!
//! A preference among answers is a narrower set of rules that is tried first. "No negative or
//! fractional step" is the rules with natural steps, and "no `!!`" is the rules without it.

use std::sync::{Arc, OnceLock};

use crate::cast::narrow;
use crate::numbers::engine::problem::Spelling;
use crate::numbers::engine::step::{Moves, Storage};
use crate::numbers::engine::tables::{SharedTables, TableCache};
use crate::numbers::engine::whole::{Arithmetic, ListCache};
use crate::numbers::operation::Classic;
use crate::numbers::{Binary, Literals, Rules, Unary};

const STORAGES: usize = 3;

#[derive(Debug)]
pub(in crate::numbers) struct Rulebook {
    pub rules: Rules,
    /// From the most preferred to the rules themselves.
    pub(super) tiers: Vec<Variant>,
    /// The rules with natural steps, where that is quicker to search but is not a tier.
    pub(super) natural: Option<Variant>,
    /// Tchisla's part of the rules, if they have more than that and need bounds.
    pub(super) tchisla: Option<Variant>,
    pub(super) arithmetic: Arithmetic,
    /// Whether the first tier is `+ - * /` with natural steps, which the pass in whole numbers searches.
    pub(super) prefers_natural: bool,
    /// Only for a batch.
    caches: Option<(TableCache, ListCache)>,
}

/// The rules, or narrower ones.
#[derive(Debug)]
pub(super) struct Variant {
    pub rules: Rules,
    spelling: Spelling,
    /// The rank of its answers, from 0 for the most preferred.
    pub tier: u8,
    /// Whether it allows every answer of that rank, so that a search of it can prove something.
    pub is_full_tier: bool,
    /// Tells its tables from those of the other variants.
    id: usize,
    /// By their [`Storage`].
    moves: [OnceLock<Moves>; STORAGES],
}

impl Variant {
    /// The most tiers that any rules have.
    pub const MOST_TIERS: usize = 8;

    pub fn signed_moves(&self) -> &Moves {
        self.moves(Storage::Signed)
    }

    /// The moves that store only magnitudes, where the rules allow that.
    pub fn magnitude_moves(&self) -> &Moves {
        if self.rules.operations().unary().is_empty() {
            return self.signed_moves();
        }
        self.moves(Storage::Magnitudes)
    }

    /// The moves with no negative step, if those lose no answer and no cost where neither a number nor
    /// a target is negative. That takes `+ - * /` in any order, with `+` and `-` at one cost.
    pub fn non_negative_moves(&self) -> Option<&Moves> {
        let (rules, binary) = (&self.rules, self.rules.operations().binary());
        let cost = |classic| {
            let operation = binary
                .iter()
                .find(|operation| operation.classic() == Some(classic));
            operation.map(|operation| operation.spec().cost())
        };
        let suits = rules.operations().is_basic()
            && cost(Classic::Add) == cost(Classic::Sub)
            && !rules.is_in_order()
            && !rules.is_natural();
        suits.then(|| self.moves(Storage::NonNegative))
    }

    fn moves(&self, storage: Storage) -> &Moves {
        self.moves[storage as usize].get_or_init(|| Moves::new(&self.rules, self.spelling, storage))
    }

    /// Whether there is no end to its expressions, because of a unary operation other than `neg`.
    pub fn has_chains(&self) -> bool {
        has_chains(&self.rules)
    }
}

fn has_chains(rules: &Rules) -> bool {
    let mut unary = rules.operations().unary().iter();
    unary.any(|unary| unary.classic() != Some(Classic::Neg))
}

impl Rulebook {
    /// The rulebook of a `batch` keeps the tables of its hands for the next ones.
    pub fn new(rules: Rules, batch: bool) -> Arc<Self> {
        let arithmetic = Arithmetic::of(&rules);
        let tchisla = has_chains(&rules).then(|| tchisla_within(&rules)).flatten();
        let natural = (!rules.is_natural()).then(|| rules.clone().natural(true));
        let prefers_natural = rules.operations().is_basic()
            && rules.literals() != Literals::Decimal
            && !rules.is_year_game();
        let mut preferred = year_preferences(&rules);
        preferred.extend(
            natural
                .clone()
                .filter(|_| prefers_natural)
                .map(|rules| (rules, true)),
        );
        preferred.push((rules.clone(), true));
        let last = preferred.len() - 1;
        let variant = |id: usize, (rules, joins): (Rules, bool)| {
            let mut spelling = Spelling::of(&rules);
            spelling.joins &= joins;
            Variant {
                rules,
                spelling,
                tier: narrow(id.min(last)),
                is_full_tier: id <= last,
                id,
                moves: Default::default(),
            }
        };
        Arc::new(Self {
            tiers: preferred
                .into_iter()
                .enumerate()
                .map(|(id, rules)| variant(id, rules))
                .collect(),
            natural: natural
                .filter(|_| !prefers_natural)
                .map(|rules| variant(last + 1, (rules, true))),
            tchisla: tchisla.map(|rules| variant(last + 2, (rules, true))),
            arithmetic,
            prefers_natural,
            caches: batch.then(Default::default),
            rules,
        })
    }

    /// The rules themselves, which are the last tier.
    pub(super) fn full(&self) -> &Variant {
        self.tiers.last().expect("the rules are a tier")
    }

    pub(super) fn shared_tables(
        &self,
        variant: &Variant,
        moves: &Moves,
    ) -> Option<SharedTables<'_>> {
        let scope = STORAGES * variant.id + moves.storage as usize;
        self.caches
            .as_ref()
            .map(|(cache, _)| SharedTables { cache, scope })
    }

    pub(super) fn shared_lists(&self) -> Option<&ListCache> {
        self.caches.as_ref().map(|(_, lists)| lists)
    }
}

/// The narrower rules that the year game prefers, each with whether digits may join: no `!!` comes
/// before the order, and that before single digits.
fn year_preferences(rules: &Rules) -> Vec<(Rules, bool)> {
    if !rules.is_year_game() {
        return Vec::new();
    }
    let plainer = rules
        .operations()
        .clone()
        .without(Unary::double_factorial().spec().name());
    let mut by_operations = vec![rules.clone().with_operations(plainer), rules.clone()];
    by_operations.dedup();
    let mut by_order: Vec<_> = by_operations
        .into_iter()
        .flat_map(|rules| [rules.clone().in_order(true), rules])
        .collect();
    by_order.dedup();
    let is_different =
        |(rules, joins): &(Rules, bool)| *joins || rules.literals() != Literals::Plain;
    let by_joining = by_order
        .into_iter()
        .flat_map(|rules| [(rules.clone(), false), (rules, true)]);
    let mut preferences: Vec<_> = by_joining.filter(is_different).collect();
    // The last is the rules themselves.
    preferences.pop();
    preferences
}

/// The operations and the literals of `rules` that Tchisla has too, unless that is all of them.
fn tchisla_within(rules: &Rules) -> Option<Rules> {
    let (operations, tchisla) = (rules.operations(), Rules::tchisla());
    let allowed = tchisla.operations();
    let binary = operations
        .binary()
        .iter()
        .filter(|binary| binary.version_in(allowed.binary()).is_none());
    let unary = operations
        .unary()
        .iter()
        .filter(|unary| unary.version_in(allowed.unary()).is_none());
    let others = binary.map(Binary::spec).chain(unary.map(Unary::spec));
    let kept = others.fold(operations.clone(), |kept, spec| kept.without(spec.name()));
    let literals = rules.literals().min(tchisla.literals());
    let narrower = rules.clone().with_operations(kept).with_literals(literals);
    (narrower != *rules).then_some(narrower)
}
