//! The options that choose the rules of a game.

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum, value_parser};
use puzzles::numbers::{Literals, Operations, Rules, Vocabulary};

use super::{bad, refuse};
use crate::exit::{Failure, Result};
use crate::files::Source;

#[derive(Debug, Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleOptions {
    /// A rule set, which the other options change; `puzzles ops` describes each
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Rules::NAMES))]
    rules: Option<String>,
    /// Allow only these operations, as in '+,-,sqrt'
    #[arg(long, value_name = "LIST")]
    ops: Vec<String>,
    /// Allow these operations too, as in '!!,mod'
    #[arg(long, value_name = "LIST")]
    with: Vec<String>,
    /// Add an operation of your own, as in 'avg(a,b)=(a+b)/2'; may be repeated
    #[arg(long, value_name = "FORMULA")]
    define: Vec<String>,
    /// How single digits may be written together
    #[arg(long, value_enum, value_name = "KIND", ignore_case = true)]
    literals: Option<LiteralKind>,
    /// Keep the numbers in their order
    #[arg(long)]
    in_order: bool,
    /// Let numbers be left out
    #[arg(long)]
    subset: bool,
    /// Keep every computed value a whole number above 0
    #[arg(long)]
    whole: bool,
    /// Widen the bounds of a bounded search; each step costs several times the work
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Rules::MAX_EFFORT)))]
    effort: u32,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum LiteralKind {
    /// 4
    Plain,
    /// also 44
    Concat,
    /// also 4.4 and .4
    Decimal,
}

impl RuleOptions {
    /// The rules that the options make of `default`. `listed` is the OP list of `digits`.
    pub fn rules(&self, default: Rules, listed: &[String]) -> Result<Rules> {
        self.read(|_| default, listed).map(|(_, rules)| rules)
    }

    /// The same with the names that they define, which the default rules may depend on.
    pub fn read(
        &self,
        default: impl FnOnce(&Vocabulary) -> Rules,
        listed: &[String],
    ) -> Result<(Vocabulary, Rules)> {
        let mut vocabulary = Vocabulary::default();
        let mut defined = Vec::new();
        for text in &self.define {
            let operator = vocabulary.define(text);
            let operator = operator.map_err(|error| Source::new("--define", text).blame(&error))?;
            defined.push(operator.spec().name().to_owned());
        }
        let named = self.rules.as_deref().and_then(Rules::named);
        let mut rules = named.unwrap_or_else(|| default(&vocabulary));
        if !self.ops.is_empty() || !listed.is_empty() {
            rules = rules.with_operations(Operations::none()).repeat(false);
        }
        rules = (vocabulary.allow(rules, &listed.join(",")))
            .map_err(|error| refuse(listed, Failure::new(error)))?;
        for (option, lists) in [
            ("--ops", &self.ops),
            ("--with", &self.with),
            ("--define", &defined),
        ] {
            rules =
                (vocabulary.allow(rules, &lists.join(","))).map_err(|error| bad(option, error))?;
        }
        let literals = match self.literals {
            None => rules.literals(),
            Some(LiteralKind::Plain) => Literals::Plain,
            Some(LiteralKind::Concat) => Literals::Concat,
            Some(LiteralKind::Decimal) => Literals::Decimal,
        };
        let rules = (rules.clone())
            .with_literals(literals)
            .in_order(self.in_order || rules.is_in_order())
            .subset(self.subset || rules.is_subset())
            .whole(self.whole || rules.is_whole())
            .with_effort(self.effort);
        Ok((vocabulary, rules))
    }
}
