//! Rules in words, for the head of a table or a worksheet.

use std::fmt;

use crate::numbers::literal::Literals;
use crate::numbers::operation::Spec;
use crate::numbers::rules::Rules;

impl fmt::Display for Rules {
    /// Writes `+ - * /; numbers may be left out; every step is a whole number above 0`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = self.operations().specs().map(Spec::word);
        match symbols.collect::<Vec<_>>().join(" ").as_str() {
            "" => f.write_str("no operation")?,
            symbols => f.write_str(symbols)?,
        }
        let literals = match self.literals() {
            Literals::Plain => None,
            Literals::Concat => Some("digits may join"),
            Literals::Decimal if self.allows_repeat() => {
                Some("digits may join, also as decimals that may recur")
            }
            Literals::Decimal => Some("digits may join, also as decimals"),
        };
        let clauses = [
            literals,
            self.is_in_order().then_some("the order is kept"),
            self.is_subset().then_some("numbers may be left out"),
            self.is_whole()
                .then_some("every step is a whole number above 0"),
            (self.is_natural() && !self.is_whole()).then_some("every step is a whole number"),
            (self.is_year_game() && self.operations().contains("pow")).then_some("0^0 is 1"),
        ];
        (clauses.into_iter().flatten()).try_for_each(|clause| write!(f, "; {clause}"))
    }
}
