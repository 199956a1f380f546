//! Sharing items out among groups that each accept only some of them: a bipartite matching with
//! capacities, by augmenting paths.

use rustc_hash::FxHashSet;

/// A group that a search has reached, because an earlier one could use an item that it holds.
#[derive(Clone, Copy)]
struct Reached {
    group: usize,
    /// The earlier group's position in the queue, the item, and which of its holders this is.
    from: Option<(usize, usize, usize)>,
}

/// Gives each group as many items as it `needs`, from those that it `accepts`, with a liking for
/// the first of them. There are `copies` of each item. Returns the items of each group, unless
/// there is no way.
pub fn assign(
    needs: &[usize],
    accepts: &[Vec<usize>],
    mut copies: Vec<usize>,
) -> Option<Vec<Vec<usize>>> {
    let mut holders = vec![Vec::new(); copies.len()];
    // No item comes free again, so each group passes over one that has run out only once.
    let mut untried: Vec<&[usize]> = accepts.iter().map(Vec::as_slice).collect();
    for group in (0..needs.len()).flat_map(|group| std::iter::repeat_n(group, needs[group])) {
        let mut queue = vec![Reached { group, from: None }];
        let (mut seen, mut at) = (FxHashSet::from_iter([group]), 0);
        let free = loop {
            let asking = queue.get(at)?.group;
            let spent = untried[asking]
                .iter()
                .take_while(|&&item| copies[item] == 0);
            untried[asking] = &untried[asking][spent.count()..];
            if let Some(&item) = untried[asking].first() {
                break item;
            }
            for &item in &accepts[asking] {
                for (nth, &group) in holders[item].iter().enumerate() {
                    let from = Some((at, item, nth));
                    queue.extend(seen.insert(group).then_some(Reached { group, from }));
                }
            }
            at += 1;
        };
        copies[free] -= 1;
        holders[free].push(queue[at].group);
        while let Some((earlier, item, nth)) = queue[at].from {
            holders[item][nth] = queue[earlier].group;
            at = earlier;
        }
    }
    let mut items = vec![Vec::new(); needs.len()];
    for (item, groups) in holders.iter().enumerate() {
        groups.iter().for_each(|&group| items[group].push(item));
    }
    Some(items)
}

#[cfg(test)]
mod tests {
    use super::assign;

    #[test]
    fn an_item_is_handed_on_where_that_makes_room() {
        let accepts = [vec![0, 1], vec![1, 2], vec![0]];
        let shared = assign(&[1, 1, 2], &accepts, vec![2, 1, 1]);
        assert_eq!(shared, Some(vec![vec![1], vec![2], vec![0, 0]]));
        assert_eq!(assign(&[2, 1, 2], &accepts, vec![2, 1, 9]), None);
    }
}
