//! Tables that many hands share. A table depends only on its numbers, the rules and the bounds,
//! so an answer is the same whether its tables came from here or not.

use std::hash::Hash;
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use super::filter::Filter;
use super::hand::{Hand, Numbers, Part};
use super::table::Table;
use super::window::Values;
use crate::Search;

/// A rack that holds more than this, or than a fifth of what the search has left, is emptied.
const MOST_BYTES: usize = 64 << 20;

/// What the hands under one set of rules share.
#[derive(Debug, Default)]
pub(in crate::numbers) struct Shelf {
    tables: Rack<(Bounds, Numbers), Table>,
    pub(super) values: Rack<u128, Values>,
    pub(super) triples: Rack<u128, Filter>,
}

impl Shelf {
    pub(super) fn get(&self, bounds: &Bounds, hand: &Hand, part: Part) -> Option<Arc<Table>> {
        self.tables.get(&(*bounds, hand.numbers_of(part)))
    }

    pub(super) fn put(
        &self,
        bounds: &Bounds,
        hand: &Hand,
        part: Part,
        table: &Arc<Table>,
        cx: &Search,
    ) {
        // The list of operands may follow, and as much again.
        let bytes = 2 * table.bytes();
        self.tables
            .put((*bounds, hand.numbers_of(part)), table, bytes, cx);
    }
}

/// A cache of bounded size.
#[derive(Debug)]
pub(super) struct Rack<K, V>(RwLock<(FxHashMap<K, Arc<V>>, usize)>);

impl<K, V> Default for Rack<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Eq + Hash, V> Rack<K, V> {
    pub fn get(&self, key: &K) -> Option<Arc<V>> {
        let rack = self.0.read().unwrap_or_else(PoisonError::into_inner);
        rack.0.get(key).cloned()
    }

    pub fn put(&self, key: K, item: &Arc<V>, bytes: usize, cx: &Search) {
        let most = MOST_BYTES.min(cx.memory_left() / 5);
        let bytes = bytes + 2 * size_of::<K>() + size_of::<V>() + 256;
        if bytes > most / 16 {
            return;
        }
        let (items, held) = &mut *self.0.write().unwrap_or_else(PoisonError::into_inner);
        if *held + bytes > most {
            items.clear();
            *held = 0;
        }
        *held += bytes;
        items.insert(key, Arc::clone(item));
    }
}
