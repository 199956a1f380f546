//! `puzzles ops`.

use std::io::Write;

use puzzles::numbers::{Rules, Vocabulary};
use serde_json::json;

use crate::exit::{Exit, Result};
use crate::session::Session;

const REPEAT: &str = "a setting of the literals: decimals may recur, so .4' is 4/9";

/// List the operations and the rule sets
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  puzzles ops")]
pub struct Args {}

impl Args {
    pub fn run(self, session: &mut Session) -> Result {
        let vocabulary = Vocabulary::default();
        let sets = (Rules::NAMES.into_iter()).filter_map(|name| Some((name, Rules::named(name)?)));
        if session.wants_json()? {
            let operations = vocabulary.meanings().map(|(spec, meaning)| {
                json!({"name": spec.name(), "symbol": spec.symbol(), "cost": spec.cost(), "meaning": meaning})
            });
            let sets = sets.map(|(name, rules)| {
                let operations: Vec<_> =
                    rules.operations().specs().map(|spec| spec.word()).collect();
                json!({"name": name, "operations": operations, "meaning": rules.to_string()})
            });
            let (operations, sets): (Vec<_>, Vec<_>) = (operations.collect(), sets.collect());
            session.json(&json!({"operations": operations, "rules": sets}))?;
            return Ok(Exit::Found);
        }
        writeln!(session, "Name     Sign  Cost  Meaning")?;
        for (spec, meaning) in vocabulary.meanings() {
            let (name, cost) = (spec.name(), spec.cost());
            let sign = if spec.symbol() == name {
                ""
            } else {
                spec.symbol()
            };
            writeln!(session, "{name:8} {sign:5} {cost:4}  {meaning}")?;
        }
        writeln!(session, "{:20} {REPEAT}\n\nRules      Allow", "repeat")?;
        for (name, rules) in sets {
            writeln!(session, "{name:10} {rules}")?;
        }
        Ok(Exit::Found)
    }
}
