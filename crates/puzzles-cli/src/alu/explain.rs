//! `puzzles alu explain`.

use std::io::Write;

use puzzles::alu::{DigitGroup, Explain, Explanation, Extreme, Scenario};
use serde_json::{Map, Value, json};

use super::input::{ProgramFile, print_end, print_json, search};
use crate::exit::{Exit, Result};
use crate::session::Session;

pub fn run(file: &ProgramFile, session: &mut Session) -> Result {
    let json = session.wants_json()?;
    let program = file.read()?;
    let (page, end) = search(Explain(&file.puzzle(&program)?), session)?;
    if json {
        print_json(page.as_ref().map(fields), &end, session)?;
    } else {
        if let Some(page) = &page {
            writeln!(session, "{page}")?;
        }
        print_end(&end, session)?;
    }
    Ok(Exit::after(
        &end,
        page.is_some_and(|page| page.extremes.largest != Extreme::Impossible),
    ))
}

fn fields(page: &Explanation) -> Map<String, Value> {
    let group = |group: &DigitGroup| {
        json!({
            "digits": Vec::from_iter(group.places.iter().map(|place| format!("d{}", place + 1))),
            "conditions": group.conditions,
            "possible": group.possible.as_ref().map(|sets| Vec::from_iter(sets.iter().map(ToString::to_string))),
            "count": group.count.as_ref().map(ToString::to_string),
        })
    };
    let mut fields = super::solve::fields(&page.extremes);
    fields.insert(
        "count".into(),
        page.count.as_ref().map(ToString::to_string).into(),
    );
    let scenario = |scenario: &Scenario| {
        json!({
            "requirements": scenario.requirements,
            "largest": scenario.largest,
            "smallest": scenario.smallest,
            "count": scenario.count.to_string(),
        })
    };
    fields.insert(
        "cases".into(),
        page.scenarios.iter().map(scenario).collect(),
    );
    fields.insert("definitions".into(), json!(page.definitions));
    fields.insert("groups".into(), page.groups.iter().map(group).collect());
    fields
}
