//! Splitting the conditions into groups that share no digit, and so can be solved apart.
//! They are the connected components of the graph, which union-find gives.

use super::form::NodeId;
use super::graph::{Condition, Graph};

/// All that belongs together, group after group in the order of their first digits.
#[derive(Debug)]
pub struct Groups {
    /// Nodes, and conditions numbered on from the last node.
    members: Vec<usize>,
    /// Where each group ends in `members`.
    ends: Vec<usize>,
}

/// Some digits, the conditions on them, and the nodes in between.
#[derive(Clone, Copy, Debug)]
pub struct Group<'a> {
    pub graph: &'a Graph,
    /// In order, so the digits come first.
    pub nodes: &'a [NodeId],
    pub digits: &'a [NodeId],
    conditions: &'a [usize],
}

impl<'a> Group<'a> {
    pub fn conditions(self) -> impl ExactSizeIterator<Item = &'a Condition> + Clone {
        let first = self.graph.ranges.len();
        self.conditions
            .iter()
            .map(move |member| &self.graph.conditions[member - first])
    }

    /// The place of one of this group's nodes in `nodes`.
    pub fn index(self, node: NodeId) -> usize {
        self.nodes.partition_point(|&other| other < node)
    }
}

/// Disjoint sets, each led by its lowest member.
struct Sets(Vec<usize>);

impl Sets {
    const UNUSED: usize = usize::MAX;

    fn leader(&mut self, mut member: usize) -> usize {
        if self.0[member] == Self::UNUSED {
            self.0[member] = member;
        }
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b)] = a.min(b);
    }
}

impl Groups {
    /// Nodes that no condition depends on are left out. A digit with no condition is a group.
    pub fn of(graph: &Graph) -> Self {
        let nodes = graph.ranges.len();
        let mut sets = Sets(vec![Sets::UNUSED; nodes + graph.conditions.len()]);
        for (member, condition) in (nodes..).zip(&graph.conditions) {
            graph
                .form(&condition.value)
                .terms
                .iter()
                .for_each(|term| sets.join(member, term.node));
        }
        for (id, node) in graph.operations().rev() {
            if sets.0[id] != Sets::UNUSED {
                graph
                    .operands(node)
                    .for_each(|term| sets.join(id, term.node));
            }
        }

        // A counting sort by leader, which is always a digit.
        let mut ends = vec![0; graph.digits];
        for member in 0..sets.0.len() {
            if member < graph.digits || sets.0[member] != Sets::UNUSED {
                sets.0[member] = sets.leader(member);
                ends[sets.0[member]] += 1;
            }
        }
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut members = vec![0; total];
        for (member, &leader) in sets.0.iter().enumerate() {
            if leader != Sets::UNUSED {
                members[ends[leader]] = member;
                ends[leader] += 1;
            }
        }
        ends.dedup();
        Self { members, ends }
    }

    pub fn iter<'a>(&'a self, graph: &'a Graph) -> impl ExactSizeIterator<Item = Group<'a>> {
        let mut start = 0;
        self.ends.iter().map(move |&end| {
            let members = &self.members[std::mem::replace(&mut start, end)..end];
            let below = |limit| members.partition_point(|&member| member < limit);
            let (nodes, conditions) = members.split_at(below(graph.ranges.len()));
            Group {
                graph,
                nodes,
                digits: &members[..below(graph.digits)],
                conditions,
            }
        })
    }
}
