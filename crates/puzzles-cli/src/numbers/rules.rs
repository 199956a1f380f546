//! The options that choose the rules of a game.

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum, value_parser};
use puzzles::numbers::commands::RuleOptions;
use puzzles::numbers::{Literals, Rules};

#[derive(Debug, Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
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
    /// Take these operations out, as in 'percent,repeat'
    #[arg(long, value_name = "LIST")]
    without: Vec<String>,
    /// Give an operation another cost, as in '!!=20'; may be repeated
    #[arg(long, value_name = "OP=N")]
    cost: Vec<String>,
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
    /// Keep every computed value a whole number, which may be 0
    #[arg(long)]
    natural: bool,
    /// Widen the bounds of a bounded search; each step allows ten times the work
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

impl From<RuleArgs> for RuleOptions {
    fn from(args: RuleArgs) -> Self {
        let mut options = Self::default();
        options.rules = args.rules.as_deref().and_then(Rules::named);
        options.ops = args.ops;
        options.with = args.with;
        options.without = args.without;
        options.cost = args.cost;
        options.define = args.define;
        options.literals = args.literals.map(|kind| match kind {
            LiteralKind::Plain => Literals::Plain,
            LiteralKind::Concat => Literals::Concat,
            LiteralKind::Decimal => Literals::Decimal,
        });
        options.in_order = args.in_order;
        options.subset = args.subset;
        options.whole = args.whole;
        options.natural = args.natural;
        options.effort = Some(args.effort);
        options
    }
}
