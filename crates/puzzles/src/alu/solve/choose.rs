//! Choosing the method for a group: the first of the three that fits it.

use super::automaton;
use super::equation::{self, Equation};
use super::pair::Pair;
use super::walk::Method;
use crate::alu::effort::{Effort, Halt, Result};
use crate::alu::interval::Interval;
use crate::alu::puzzle::Puzzle;
use crate::alu::reduce::Group;

#[derive(Debug)]
pub enum AnyMethod<'a> {
    /// Not boxed, because nearly all groups of the usual programs are pairs.
    Pair(Pair),
    Equation(Box<Equation<'a>>),
    Automaton(Box<dyn Method + 'a>),
}

impl<'a> AnyMethod<'a> {
    pub fn new(
        group: Group,
        required: &[Interval],
        puzzle: &Puzzle,
        effort: &mut Effort<'a>,
    ) -> Result<Self> {
        effort.tick(16 + 4 * (group.nodes.len() + group.conditions().len()))?;
        if let Some(pair) = Pair::new(group, puzzle) {
            return if pair.is_empty() {
                Err(Halt::Impossible)
            } else {
                Ok(Self::Pair(pair))
            };
        }
        match equation::recognise(group, puzzle, effort)? {
            Some(equation) => Ok(Self::Equation(Box::new(equation))),
            None => automaton::compiled(group, required, puzzle, effort).map(Self::Automaton),
        }
    }

    #[inline]
    pub fn as_dyn(&mut self) -> &mut dyn Method {
        match self {
            Self::Pair(pair) => pair,
            Self::Equation(equation) => &mut **equation,
            Self::Automaton(automaton) => &mut **automaton,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::alu::program::Program;
    use crate::alu::reduce::{Groups, Reduction};

    fn methods(text: &str) -> Option<Vec<&'static str>> {
        let program = Program::parse(&text.replace(';', "\n")).unwrap();
        let puzzle = Puzzle::new(&program);
        let choose = |effort: &mut Effort| {
            let mut reduction = Reduction::new(Vec::new(), effort);
            reduction.run(&puzzle, effort)?;
            let name = |group| {
                Ok(
                    match AnyMethod::new(group, reduction.required(), &puzzle, effort)? {
                        AnyMethod::Pair(_) => "pair",
                        AnyMethod::Equation(_) => "equation",
                        AnyMethod::Automaton(_) => "automaton",
                    },
                )
            };
            Groups::of(reduction.graph())
                .iter(reduction.graph())
                .map(name)
                .collect()
        };
        Budget::default()
            .run(|cx| Effort::run(cx, &program, choose))
            .found
    }

    #[test]
    fn each_kind_of_group_gets_its_method() {
        for (text, method) in [
            ("inp x; inp z; add x 4; eql z x; eql z 0".to_owned(), "pair"),
            (
                "inp w; mul z 31; add z w; mod z 1009;".repeat(4),
                "equation",
            ),
            (
                "inp w; mul w w; add z w;".repeat(4) + "add z -100",
                "equation",
            ),
            ("inp w; mul z z; add z w; mod z 101;".repeat(4), "automaton"),
        ] {
            assert_eq!(methods(&text), Some(vec![method]), "{text}");
        }
    }
}
