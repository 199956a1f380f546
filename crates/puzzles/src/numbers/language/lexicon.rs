//! The known operations, and every way in which people spell them.

use crate::numbers::operation::{AnyOperator, Binary, Notation, Spec, Unary};
use crate::text::{closest, excerpt};

/// The word that allows recurring decimals in a list of operations.
pub(super) const REPEAT: &str = "repeat";

#[derive(Clone, Debug)]
pub(super) struct Lexicon {
    /// Users' operations come last, and hide the built-in ones that are spelt the same.
    entries: Vec<Entry>,
    /// A list for each [`initial`]: the longest first, and of equals the latest.
    spellings: Vec<Vec<Spelling>>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub operator: AnyOperator,
    /// How many built-in terms one use of it stands for.
    pub size: usize,
    pub meaning: String,
}

#[derive(Clone, Debug)]
struct Spelling {
    text: String,
    /// An index into the entries.
    entry: usize,
}

/// The first byte of `text`, whatever its letter case, or 0 if it is empty.
fn initial(text: &str) -> usize {
    text.bytes().next().unwrap_or(0).to_ascii_lowercase().into()
}

/// A word that names no operation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{word}` is not an operation{}", .advice.as_deref().unwrap_or_default())]
pub struct UnknownOperation {
    word: String,
    advice: Option<String>,
}

impl Lexicon {
    pub fn built_in() -> Self {
        #[rustfmt::skip]
        let built_in: [(AnyOperator, &str, &str); _] = [
            (Binary::add().into(),             "plus",               "a + b"),
            (Binary::sub().into(),             "minus subtract − – —", "a - b"),
            (Binary::mul().into(),             r"times multiply x × · ⋅ ∗ ✕ ✖ \times \cdot \ast", "a * b"),
            (Binary::div().into(),             r"divide ÷ ∕ ⁄ : \div", "a / b"),
            (Binary::pow().into(),             "power **",            "a^b, a to the power b"),
            (Unary::sqrt().into(),             "√",                   "sqrt(a), the square root"),
            (Unary::factorial().into(),        "factorial",           "a!, the factorial of 0, 1, 2, ..."),
            (Unary::percent().into(),          r"\%",                 "a%, which is a / 100"),
            (Unary::neg().into(),              "negate − – —",        "-a"),
            (Unary::double_factorial().into(), "‼",                   "a!!, which is a * (a - 2) * (a - 4) * ..."),
            (Unary::subfactorial().into(),     "subfactorial",        "subfact(a), the derangements of a things"),
            (Unary::gamma().into(),            r"Γ \Gamma",           "gamma(a), which is (a - 1)!"),
            (Unary::floor().into(),            "",                    "floor(a), a rounded down"),
            (Unary::ceil().into(),             "ceiling",             "ceil(a), a rounded up"),
            (Binary::root().into(),            "",                    "root(n, x), which is x^(1/n)"),
            (Binary::choose().into(),          "",                    "choose(n, k), the ways to take k of n things"),
            (Binary::modulo().into(),          "",                    "mod(a, b), the remainder, with the sign of b"),
            (Binary::join().into(),            "",                    "join(a, b), the digits of a and then of b"),
        ];
        let mut lexicon = Self {
            entries: Vec::new(),
            spellings: vec![Vec::new(); 256],
        };
        for (operator, aliases, meaning) in built_in {
            lexicon.add(operator, aliases, meaning, 1);
        }
        lexicon
    }

    /// Adds an operation under its name, its symbol and its `aliases`, which spaces part.
    pub fn add(&mut self, operator: AnyOperator, aliases: &str, meaning: &str, size: usize) {
        let spec = operator.spec();
        let own = [spec.name(), spec.symbol()].into_iter();
        let entry = self.entries.len();
        for text in own.chain(aliases.split_whitespace()) {
            let alike = &mut self.spellings[initial(text)];
            let place = alike.partition_point(|other| other.text.len() > text.len());
            let text = text.into();
            alike.insert(place, Spelling { text, entry });
        }
        let meaning = meaning.into();
        self.entries.push(Entry {
            operator,
            size,
            meaning,
        });
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The operation that is spelt `word`. `-` is subtraction.
    pub fn find(&self, word: &str) -> Result<&AnyOperator, UnknownOperation> {
        let is_prefix = |spec: &Spec| matches!(spec.notation(), Notation::Prefix(_));
        let spelt = self.starting(word).filter(|found| found.0 == word.len());
        let operators = spelt.map(|(_, operator)| operator);
        (operators.min_by_key(|operator| is_prefix(operator.spec())))
            .ok_or_else(|| self.unknown(word))
    }

    /// The operations with a spelling that `text` starts with, and its length, the longest first.
    pub fn starting(&self, text: &str) -> impl Iterator<Item = (usize, &AnyOperator)> {
        self.spellings[initial(text)].iter().filter_map(|spelling| {
            let start = text.get(..spelling.text.len())?;
            let is_spelt = start.eq_ignore_ascii_case(&spelling.text);
            is_spelt.then(|| (start.len(), &self.entries[spelling.entry].operator))
        })
    }

    /// The error for `word`, with what may have been meant.
    pub fn unknown(&self, word: &str) -> UnknownOperation {
        let words = self.spellings.iter().flatten().map(|it| &*it.text);
        let advice = match word.to_lowercase().as_str() {
            "²" => Some("; allow `^`, or define `sq(a)=a*a`".into()),
            "concat" | "decimal" => Some(" but a kind of literal".into()),
            _ => {
                closest(word, words.chain([REPEAT])).map(|near| format!("; did you mean `{near}`?"))
            }
        };
        let word = excerpt(word);
        UnknownOperation { word, advice }
    }
}
