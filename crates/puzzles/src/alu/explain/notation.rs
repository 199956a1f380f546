//! Writing forms and conditions as formulas. A node that is used twice, or is long, gets a name,
//! which keeps the text no longer than the graph.

use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::formula::{Definition, Requirement};

use crate::alu::tuning::LONGEST_INLINE;

use crate::alu::digits::digit_name;
use crate::alu::effort::{Effort, Memory, Result};
use crate::alu::int::Int;
use crate::alu::interval::Interval;
use crate::alu::reduce::{Cause, Condition, Form, FormView, Graph, Kind, Node, NodeId};

/// How tightly a formula holds together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    /// `/`, `mod` and `==`, which are bracketed inside anything.
    Loose,
    Sum,
    Product,
    #[default]
    Name,
}

#[derive(Clone, Debug, Default)]
struct Formula(String, Binding);

impl Formula {
    fn inside(&self, binding: Binding) -> String {
        if self.1 < binding {
            format!("({})", self.0)
        } else {
            self.0.clone()
        }
    }
}

/// The formulas of one graph.
#[derive(Debug)]
pub struct Notation<'a> {
    graph: &'a Graph,
    /// How each node is referred to.
    nodes: Vec<Formula>,
    pub definitions: Vec<Definition>,
    /// The index of the definition of each node that has one.
    defined: FxHashMap<NodeId, usize>,
    memory: Memory<'a>,
}

impl<'a> Notation<'a> {
    /// Prepares the nodes that the graph's conditions depend on.
    pub fn new<'e: 'a>(graph: &'a Graph, effort: &mut Effort<'e>) -> Result<Self> {
        let subjects = graph
            .conditions
            .iter()
            .map(|condition| graph.shown_form(condition));
        Self::continuing(Vec::new(), graph, subjects, effort)
    }

    /// Prepares the nodes that `forms` depend on. The names go on from `definitions`, which may be
    /// of another graph, and a formula that one of those has keeps its name.
    pub fn continuing<'e: 'a>(
        definitions: Vec<Definition>,
        graph: &'a Graph,
        forms: impl Iterator<Item = FormView<'a>>,
        effort: &mut Effort<'e>,
    ) -> Result<Self> {
        let earlier = definitions.iter().enumerate();
        let earlier: FxHashMap<_, _> = earlier
            .map(|(index, it)| (it.formula.clone(), index))
            .collect();
        let mut uses = vec![0usize; graph.ranges.len()];
        forms
            .flat_map(|form| form.terms)
            .for_each(|term| uses[term.node] += 1);
        for (id, node) in graph.operations().rev() {
            if uses[id] > 0 {
                graph.operands(node).for_each(|term| uses[term.node] += 1);
            }
        }

        let mut memory = effort.memory();
        let mut bytes = 2 * size_of::<Formula>() * uses.len()
            + 2 * definitions.iter().map(Definition::bytes).sum::<usize>();
        memory.grow_to(bytes)?;
        effort.tick(uses.len())?;
        let mut nodes = vec![Formula::default(); uses.len()];
        for (place, name) in nodes.iter_mut().enumerate().take(graph.digits) {
            name.0 = digit_name(place);
        }

        let mut notation = Self {
            graph,
            nodes,
            definitions,
            defined: FxHashMap::default(),
            memory,
        };
        for (id, node) in graph.operations().filter(|&(id, _)| uses[id] > 0) {
            let mut formula = notation.operation(node);
            effort.tick(16 * formula.0.len())?;
            bytes += 3 * size_of::<Definition>() + 2 * formula.0.len();
            notation.memory.grow_to(bytes)?;
            if uses[id] > 1 || formula.0.len() > LONGEST_INLINE {
                let index = match earlier.get(&formula.0) {
                    Some(&index) => index,
                    None => notation.define(formula.0, node.line),
                };
                notation.defined.insert(id, index);
                formula = Formula(notation.definitions[index].name.clone(), Binding::Name);
            }
            notation.nodes[id] = formula;
        }
        Ok(notation)
    }

    fn define(&mut self, formula: String, line: u32) -> usize {
        let (name, line) = (format!("t{}", self.definitions.len() + 1), line as usize);
        self.definitions.push(Definition {
            name,
            formula,
            line,
        });
        self.definitions.len() - 1
    }

    /// The formula of each of the graph's conditions.
    pub fn requirements(&mut self, effort: &mut Effort) -> Result<Vec<Requirement>> {
        let conditions = &self.graph.conditions;
        let write = |condition: &Condition| {
            let requirement = Requirement {
                formula: self.condition(condition),
                line: condition.line as usize,
            };
            effort.tick(16 * requirement.formula.len())?;
            self.memory.grow_by(requirement.bytes())?;
            Ok(requirement)
        };
        conditions.iter().map(write).collect()
    }

    /// Keeps only the definitions, which `memory` is charged for from now on.
    pub fn into_definitions(mut self, memory: &mut Memory) -> Result<Vec<Definition>> {
        self.memory.release();
        memory.grow_by(self.definitions.iter().map(Definition::bytes).sum())?;
        Ok(self.definitions)
    }

    /// The name of a digit, or of a node that has one.
    pub fn name(&self, node: NodeId) -> &str {
        &self.nodes[node].0
    }

    pub fn definition(&self, node: NodeId) -> Option<&Definition> {
        Some(&self.definitions[*self.defined.get(&node)?])
    }

    /// The nodes whose names stand in the formula of `form`, in order.
    pub fn names_in(&self, form: FormView) -> BTreeSet<NodeId> {
        let mut pending: Vec<_> = form.terms.iter().map(|term| term.node).collect();
        let mut named = BTreeSet::new();
        while let Some(id) = pending.pop() {
            match self
                .graph
                .node(id)
                .filter(|_| !self.defined.contains_key(&id))
            {
                Some(node) => pending.extend(self.graph.operands(node).map(|term| term.node)),
                None => {
                    named.insert(id);
                }
            }
        }
        named
    }

    /// The formula of `form` as one side of a relation, where an `==` of its own needs brackets.
    pub fn side(&self, form: FormView) -> String {
        match self.formula(form) {
            formula if formula.0.contains("==") => formula.inside(Binding::Sum),
            formula => formula.0,
        }
    }

    /// The formula of `form`, with no brackets around it.
    pub fn text(&self, form: FormView) -> String {
        self.formula(form).0
    }

    pub fn condition(&self, condition: &Condition) -> String {
        if let Some(difference) = self.graph.as_not_equal(condition) {
            return self.relation(difference, "!=", &Int::ZERO);
        }
        let form = self.graph.form(&condition.value);
        let (range, Interval { low, high }) = (self.graph.range(form), &condition.allowed);
        if low == high
            && (matches!(condition.cause, Cause::Accept(_) | Cause::Assumption(_))
                || range.contains(low))
        {
            self.relation(form, "=", low)
        } else if *high >= range.high {
            self.relation(form, ">=", low)
        } else if *low <= range.low {
            self.relation(form, "<=", high)
        } else {
            format!("{low} <= {} <= {high}", self.text(form))
        }
    }

    /// `form` against `bound`, with no negative terms and the latest node on the left.
    pub fn relation(&self, form: FormView, sign: &str, bound: &Int) -> String {
        let Some(latest) = form.terms.last() else {
            return format!("{} {sign} {bound}", form.constant);
        };
        let mut left = Form {
            constant: form.constant - bound,
            terms: form.terms.to_vec(),
        };
        left.take_common_factor();
        let sign = match (latest.factor.is_negative(), sign) {
            (true, "<=") => ">=",
            (true, ">=") => "<=",
            _ => sign,
        };
        if latest.factor.is_negative() {
            left.scale(&Int::MINUS_ONE);
        }
        let terms = left
            .terms
            .extract_if(.., |term| term.factor.is_negative())
            .collect();
        let mut right = Form {
            constant: std::mem::take(&mut left.constant),
            terms,
        };
        right.scale(&Int::MINUS_ONE);
        format!(
            "{} {sign} {}",
            self.side(left.view()),
            self.side(right.view())
        )
    }

    fn operation(&self, node: &Node) -> Formula {
        let [left, right] = [&node.left, &node.right].map(|stored| self.graph.form(stored));
        let between = |sign, inner, outer| {
            let [left, right] = [left, right].map(|form| self.formula(form).inside(inner));
            Formula(format!("{left}{sign}{right}"), outer)
        };
        match node.kind {
            Kind::Product => between("*", Binding::Product, Binding::Product),
            Kind::Quotient => between(" / ", Binding::Name, Binding::Loose),
            Kind::Remainder => between(" mod ", Binding::Name, Binding::Loose),
            Kind::IsZero => Formula(self.relation(left, "==", &Int::ZERO), Binding::Loose),
            Kind::Bundle | Kind::Select => self.formula(left),
        }
    }

    fn formula(&self, FormView { constant, terms }: FormView) -> Formula {
        if let [term] = terms
            && term.factor.is_one()
            && constant.is_zero()
        {
            return self.nodes[term.node].clone();
        }
        let mut text = String::new();
        let mut append = |number: &Int, node: Option<NodeId>| {
            text += match (text.is_empty(), number.is_negative()) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            let (size, node) = (
                number.abs(),
                node.map(|node| self.nodes[node].inside(Binding::Product)),
            );
            let _ = match node {
                None => write!(text, "{size}"),
                Some(node) if size.is_one() => write!(text, "{node}"),
                Some(node) => write!(text, "{size}*{node}"),
            };
        };
        // `d2 - d1` and `9 - d1` read better than `-d1 + d2` and `-d1 + 9`.
        let lead = terms.iter().position(|term| term.factor.is_positive());
        let constant_leads = lead.is_none() && (terms.is_empty() || constant.is_positive());
        if constant_leads {
            append(constant, None);
        }
        let others = (0..terms.len()).filter(|&nth| Some(nth) != lead);
        for term in lead.into_iter().chain(others).map(|nth| &terms[nth]) {
            append(&term.factor, Some(term.node));
        }
        if !constant_leads && !constant.is_zero() {
            append(constant, None);
        }
        let binding = match terms {
            _ if text.starts_with('-') => Binding::Sum,
            [] => Binding::Name,
            [_] if constant.is_zero() => Binding::Product,
            _ => Binding::Sum,
        };
        Formula(text, binding)
    }
}
