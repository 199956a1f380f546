//! The options that choose the rules of a game.

use std::num::NonZeroU8;

use serde::{Deserialize, Deserializer, de};

use super::fields;
use crate::command::InputError;
use crate::numbers::language::Vocabulary;
use crate::numbers::literal::Literals;
use crate::numbers::operation::{AnyOperator, Operations};
use crate::numbers::rules::Rules;
use crate::text::excerpt;

/// A rule set, and changes to it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RuleOptions {
    /// The rules to start from, which serde reads by name. Each command has its default.
    #[serde(deserialize_with = "named_rules")]
    pub rules: Option<Rules>,
    /// Allow only the operations of these lists, such as `+,-,sqrt`.
    #[serde(deserialize_with = "fields::strings")]
    pub ops: Vec<String>,
    /// Allow the operations of these lists too.
    #[serde(deserialize_with = "fields::strings")]
    pub with: Vec<String>,
    /// Take the operations of these lists out.
    #[serde(deserialize_with = "fields::strings")]
    pub without: Vec<String>,
    /// Give operations other costs, such as `!!=20`.
    #[serde(deserialize_with = "fields::strings")]
    pub cost: Vec<String>,
    /// Add these operators of a program's own, where `ops` and `with` only name known ones. Those
    /// of `define` may use them.
    #[serde(skip)]
    pub operations: Vec<AnyOperator>,
    /// Add these operations, such as `avg(a,b)=(a+b)/2`.
    #[serde(deserialize_with = "fields::strings")]
    pub define: Vec<String>,
    /// How single digits may be written together.
    #[serde(deserialize_with = "named_literals")]
    pub literals: Option<Literals>,
    /// Keep the numbers in their order.
    pub in_order: bool,
    /// Let numbers be left out.
    pub subset: bool,
    /// Keep every computed value a whole number above 0.
    pub whole: bool,
    /// Keep every computed value a whole number, which may be 0.
    pub natural: bool,
    /// See [`Rules::with_effort`].
    pub effort: Option<u32>,
}

impl RuleOptions {
    /// The rules that the options make of `default`.
    pub(super) fn rules(&self, default: Rules) -> Result<Rules, InputError> {
        Ok(self.read(|_| default, &[])?.1)
    }

    /// The vocabulary with what the options define, and the rules. `arguments` are the names
    /// of operations that `digits` takes, which count as `ops` do.
    pub(super) fn read(
        &self,
        default: impl FnOnce(&Vocabulary) -> Rules,
        arguments: &[String],
    ) -> Result<(Vocabulary, Rules), InputError> {
        let mut vocabulary = Vocabulary::default();
        let mut defined = Vec::new();
        for operator in &self.operations {
            vocabulary
                .add(operator.clone())
                .map_err(in_option("operations"))?;
            defined.push(operator.spec().name().to_owned());
        }
        for text in &self.define {
            let refuse = |error| InputError::in_text(text, &error).in_option("define");
            let operator = vocabulary.define(text).map_err(refuse)?;
            defined.push(operator.spec().name().to_owned());
        }
        let mut rules = self.rules.clone().unwrap_or_else(|| default(&vocabulary));
        if !self.ops.is_empty() || !arguments.is_empty() {
            rules = rules.with_operations(Operations::none()).repeat(false);
        }
        rules = (vocabulary.allow(rules, &arguments.join(","))).map_err(InputError::new)?;
        for (option, lists) in [
            ("ops", &self.ops),
            ("with", &self.with),
            ("define", &defined),
        ] {
            rules = (vocabulary.allow(rules, &lists.join(","))).map_err(in_option(option))?;
        }
        rules =
            (vocabulary.forbid(rules, &self.without.join(","))).map_err(in_option("without"))?;
        for change in self.cost.iter().flat_map(|list| list.split(',')) {
            rules = with_cost(rules, &vocabulary, change).map_err(in_option("cost"))?;
        }
        if self.natural {
            rules = rules.natural(true);
        }
        if let Some(literals) = self.literals {
            rules = rules.with_literals(literals);
        }
        if let Some(effort) = self.effort {
            if !(1..=Rules::MAX_EFFORT).contains(&effort) {
                let why = format_args!("it is from 1 to {}", Rules::MAX_EFFORT);
                return Err(InputError::new(why).in_option("effort"));
            }
            rules = rules.with_effort(effort);
        }
        let rules = (rules.clone())
            .in_order(self.in_order || rules.is_in_order())
            .subset(self.subset || rules.is_subset())
            .whole(self.whole || rules.is_whole());
        Ok((vocabulary, rules))
    }
}

/// `rules` after a `change` such as `!!=20`.
fn with_cost(
    rules: Rules,
    vocabulary: &Vocabulary,
    change: &str,
) -> Result<Rules, Box<dyn std::error::Error>> {
    let parts = change
        .rsplit_once('=')
        .and_then(|(word, cost)| Some((word.trim(), cost.trim().parse::<NonZeroU8>().ok()?)));
    let (word, cost) = parts.ok_or_else(|| {
        format!(
            "`{}` is not an operation and a cost from 1 to 255, as in '!!=20'",
            excerpt(change)
        )
    })?;
    let word = vocabulary.find(word)?.spec().word();
    let operations = rules.operations().clone().with_cost(word, cost.get())?;
    Ok(rules.with_operations(operations))
}

/// Blames an error on the value of an option.
pub(super) fn in_option<E: std::fmt::Display>(option: &'static str) -> impl Fn(E) -> InputError {
    move |error| InputError::new(error).in_option(option)
}

fn named_rules<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Rules>, D::Error> {
    named(deserializer, &Rules::NAMES, Rules::named)
}

fn named_literals<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Literals>, D::Error> {
    named(
        deserializer,
        &["plain", "concat", "decimal"],
        |name| match name {
            "plain" => Some(Literals::Plain),
            "concat" => Some(Literals::Concat),
            "decimal" => Some(Literals::Decimal),
            _ => None,
        },
    )
}

/// What `find` gives for one of the `names`, in any letter case.
fn named<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    names: &'static [&'static str],
    find: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, D::Error> {
    let found = Option::<String>::deserialize(deserializer)?.map(|name| {
        find(&name.to_lowercase()).ok_or_else(|| de::Error::unknown_variant(&excerpt(&name), names))
    });
    found.transpose()
}
