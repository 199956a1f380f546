//! `deal`: random puzzles for a worksheet or a data set.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize, Serializer};
use web_time::SystemTime;

use super::batch::{Given, each_case};
use super::fields::{self, NoOtherFields, Span};
use super::layout::{LayoutOptions, Streamed};
use super::list::{List, ListFormat, ListReport};
use super::rules::{RuleOptions, in_option};
use crate::command::{AsText, InputError, Report, Status};
use crate::numbers::deal::{Deal, Dealt, Level};
use crate::numbers::language::Hand;
use crate::numbers::rules::Rules;
use crate::numbers::sheet::{Line, Sheet};
use crate::numbers::targets::Targets;
use crate::numbers::value::Number;
use crate::{Budget, End, Solver};

/// Deals random hands, each with a target and an answer.
#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DealOptions {
    /// How many hands; 10 by default.
    pub count: usize,
    /// The same seed gives the same hands. Without one, a new one is chosen and reported.
    #[serde(deserialize_with = "fields::optional")]
    pub seed: Option<u64>,
    /// How many numbers a hand has; `3..4` by default.
    #[serde(deserialize_with = "fields::parsed")]
    pub numbers: Span<usize>,
    /// The range that each number is drawn from; `1..100` by default.
    #[serde(deserialize_with = "fields::parsed")]
    pub from: Span<i64>,
    /// Draw each hand from these cards instead, none of them twice. See [`Hand::deck`].
    #[serde(deserialize_with = "fields::deck")]
    pub deck: Option<Hand>,
    /// The targets that a hand may be given; `1..1000` by default.
    #[serde(deserialize_with = "fields::parsed")]
    pub targets: Targets,
    /// Deal only the easiest, the middle or the hardest third.
    #[serde(deserialize_with = "fields::optional")]
    pub level: Option<Level>,
    /// The share of the puzzles that have no answer.
    #[serde(deserialize_with = "fields::parsed")]
    pub unsolvable: f64,
    /// Never deal the puzzles of these texts, which have records or lines as a batch does.
    #[serde(deserialize_with = "fields::strings")]
    pub exclude: Vec<String>,
    /// In text, Markdown and LaTeX, give cards to cut out, and then an answer key.
    pub cards: bool,
    /// The rules, which are [`Rules::basic`] by default.
    #[serde(flatten)]
    pub rules: RuleOptions,
    /// How the hands are shown.
    #[serde(flatten)]
    pub layout: LayoutOptions,
    #[serde(flatten)]
    _others: NoOtherFields,
}

impl Default for DealOptions {
    fn default() -> Self {
        Self {
            count: 10,
            seed: None,
            numbers: Span(3..=4),
            from: Span(1..=100),
            deck: None,
            targets: (1..=1000).into(),
            level: None,
            unsolvable: 0.0,
            exclude: Vec::new(),
            cards: false,
            rules: RuleOptions::default(),
            layout: LayoutOptions::default(),
            _others: NoOtherFields,
        }
    }
}

impl DealOptions {
    /// Runs the command.
    pub fn run(&self, budget: &Budget) -> Result<DealReport, InputError> {
        let (rules, seed) = (self.rules.rules(Rules::basic())?, self.seed());
        let warning = if self.unsolvable > 0.0 {
            " Some cannot be made."
        } else {
            ""
        };
        let title =
            format!("Make each target from its numbers, with {rules}.{warning} Seed {seed}.");
        let outcome = self.deal(rules, seed)?.solve(budget);
        Ok(DealReport {
            title,
            seed,
            is_complete: outcome.found.len() == self.count,
            hands: outcome.found,
            end: outcome.end,
            layout: self.layout,
            cards: self.cards,
        })
    }

    /// Runs the command, and hands `sink` a line for each hand as it is dealt, until that breaks.
    pub fn list(
        &self,
        format: ListFormat,
        budget: &Budget,
        sink: impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> Result<ListReport, InputError> {
        let (rules, seed) = (self.rules.rules(Rules::basic())?, self.seed());
        let deal = self.deal(rules, seed)?;
        let columns = [
            vec!["numbers"],
            self.layout.columns(&[("difficulty", true)]),
        ]
        .concat();
        let mut write = List::new(format, columns).into_sink(sink);
        let (mut left, mut flow) = (self.count, ControlFlow::Continue(()));
        let outcome = budget.run(|cx| {
            deal.each(cx, |dealt| {
                left -= 1;
                flow = write.line(&self.layout.row(Line::dealt(dealt), true));
                flow
            });
        });
        let is_complete = left == 0 || flow.is_break();
        let status = Status::after(&outcome.end, is_complete);
        let mut report = write.finish(status, (!is_complete).then_some(&outcome.end));
        if self.seed.is_none() {
            report.notes.push(format!("The seed was {seed}."));
        }
        Ok(report)
    }

    fn seed(&self) -> u64 {
        // In a browser the hasher has no random keys, and only the time differs between runs.
        let fresh = || RandomState::new().hash_one(SystemTime::now()) % 1_000_000_000;
        self.seed.unwrap_or_else(fresh)
    }

    fn deal(&self, rules: Rules, seed: u64) -> Result<Deal, InputError> {
        let deal = Deal::new(self.count).map_err(in_option("count"))?;
        let deal = (deal.numbers(self.numbers.0.clone())).map_err(in_option("numbers"))?;
        let deal = (deal.targets(self.targets.clone())).map_err(in_option("targets"))?;
        let deal = match &self.deck {
            Some(cards) => deal.deck(cards.numbers()).map_err(in_option("deck"))?,
            None => deal.from(self.from.0.clone()).map_err(in_option("from"))?,
        };
        let deal = deal
            .unsolvable(self.unsolvable)
            .map_err(in_option("unsolvable"))?;
        let mut excluded: Vec<(Number, Hand)> = Vec::new();
        for text in &self.exclude {
            let read = each_case(text, |given| {
                let puzzle = match given {
                    Given::Line(line) => Given::Line(line.split('=').next().unwrap_or(line)),
                    record => record,
                };
                puzzle.puzzle().map(|puzzle| excluded.push(puzzle))
            });
            read.map_err(in_option("exclude"))?;
        }
        let deal = (excluded.iter()).fold(deal, |deal, (target, hand)| {
            deal.exclude(target, hand.numbers())
        });
        Ok(deal.rules(rules).level(self.level).seed(seed))
    }
}

/// The result of `deal`.
#[derive(Clone, Debug)]
pub struct DealReport {
    title: String,
    seed: u64,
    hands: Vec<Dealt>,
    /// Whether there are as many hands as were wanted.
    is_complete: bool,
    end: End,
    layout: LayoutOptions,
    cards: bool,
}

impl DealReport {
    /// The hands, in the order in which they were dealt.
    pub fn hands(&self) -> &[Dealt] {
        &self.hands
    }

    /// The seed that deals them again.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The line above the table, which names the rules and the seed.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The table, which can also be had as Markdown or LaTeX.
    pub fn sheet(&self) -> Sheet<'_> {
        let sheet = Sheet::dealt(&self.hands, &self.end);
        self.layout
            .apply(sheet)
            .cards(self.cards)
            .title(&self.title)
    }
}

impl Serialize for DealReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Document<'a, Rows> {
            #[serde(flatten)]
            end: &'a End,
            seed: AsText<u64>,
            results: Rows,
        }
        let rows = || (self.hands.iter()).map(|dealt| self.layout.row(Line::dealt(dealt), true));
        let document = Document {
            end: &self.end,
            seed: AsText(self.seed),
            results: Streamed(rows),
        };
        document.serialize(serializer)
    }
}

impl fmt::Display for DealReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sheet().fmt(f)
    }
}

impl Report for DealReport {
    fn status(&self) -> Status {
        Status::after(&self.end, self.is_complete)
    }
}
