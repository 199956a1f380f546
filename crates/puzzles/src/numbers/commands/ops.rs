//! `ops`: the built-in operations and the rule sets.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Budget;
use crate::command::{InputError, Report, Status};
use crate::numbers::language::Vocabulary;
use crate::numbers::rules::Rules;

/// Lists the operations and the rule sets. It has no options.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OpsOptions {}

/// The operations and the rule sets.
#[derive(Clone, Debug, Serialize)]
pub struct OpsReport {
    operations: Vec<OperationRow>,
    rules: Vec<RulesRow>,
}

#[derive(Clone, Debug, Serialize)]
struct OperationRow {
    name: String,
    symbol: String,
    cost: u8,
    meaning: String,
}

#[derive(Clone, Debug, Serialize)]
struct RulesRow {
    name: &'static str,
    operations: Vec<String>,
    meaning: String,
}

impl OpsOptions {
    /// Runs the command, which takes no time and never fails.
    pub fn run(&self, _: &Budget) -> Result<OpsReport, InputError> {
        let vocabulary = Vocabulary::default();
        let operations = vocabulary.meanings().map(|(spec, meaning)| OperationRow {
            name: spec.name().into(),
            symbol: spec.symbol().into(),
            cost: spec.cost(),
            meaning: meaning.into(),
        });
        let rules = Rules::NAMES.into_iter().filter_map(|name| {
            let rules = Rules::named(name)?;
            let specs = rules.operations().specs();
            Some(RulesRow {
                name,
                operations: specs.map(|spec| spec.word().into()).collect(),
                meaning: rules.to_string(),
            })
        });
        Ok(OpsReport {
            operations: operations.collect(),
            rules: rules.collect(),
        })
    }
}

impl fmt::Display for OpsReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Name     Sign  Cost  Meaning")?;
        for row in &self.operations {
            let sign = if row.symbol == row.name {
                ""
            } else {
                &row.symbol
            };
            writeln!(f, "{:8} {sign:5} {:4}  {}", row.name, row.cost, row.meaning)?;
        }
        let repeat = "a setting of the literals: decimals may recur, so .4' is 4/9";
        writeln!(f, "{:20} {repeat}\n\nRules      Allow", "repeat")?;
        (self.rules.iter()).try_for_each(|row| writeln!(f, "{:10} {}", row.name, row.meaning))
    }
}

impl Report for OpsReport {
    fn status(&self) -> Status {
        Status::Found
    }
}
