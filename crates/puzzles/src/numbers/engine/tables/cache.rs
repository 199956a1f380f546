//! Tables that many hands share. A table depends only on its numbers, the rules and the bounds,
//! so an answer is the same whether its tables came from here or not.

use std::hash::Hash;
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use crate::Search;
use crate::numbers::tuning::CACHE_BYTES;

/// A map that is emptied when it holds more than [`CACHE_BYTES`], or than a fifth of the memory that
/// the search has left.
#[derive(Debug)]
pub(in crate::numbers) struct Cache<K, V>(RwLock<(FxHashMap<K, Arc<V>>, usize)>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub fn get(&self, key: &K) -> Option<Arc<V>> {
        let (items, _) = &*self.0.read().unwrap_or_else(PoisonError::into_inner);
        items.get(key).cloned()
    }

    /// Keeps `item`, which holds `bytes` on the heap, unless it is so large that few would fit.
    pub fn put(&self, key: K, item: &Arc<V>, bytes: usize, cx: &Search) {
        let most = CACHE_BYTES.min(cx.memory_left() / 5);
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
