//! Running a property test while counting what its cases have exercised, so that it cannot pass by
//! declining them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::boards::config;

/// How often each thing has happened.
#[derive(Debug, Default)]
pub struct Census(RefCell<BTreeMap<String, usize>>);

impl Census {
    pub fn of<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value, &Self)) -> Self {
        let census = Self::default();
        let result = TestRunner::new(config(cases)).run(&strategy, |case| {
            test(case, &census);
            Ok(())
        });
        result.unwrap_or_else(|failure| panic!("{failure}"));
        census
    }

    pub fn note(&self, what: impl ToString) {
        *self.0.borrow_mut().entry(what.to_string()).or_default() += 1;
    }

    #[track_caller]
    pub fn expect(&self, what: impl ToString, at_least: usize) {
        let (what, all) = (what.to_string(), self.0.borrow());
        assert!(
            all.get(&what).is_some_and(|&times| times >= at_least),
            "{what}: {all:#?}"
        );
    }
}
