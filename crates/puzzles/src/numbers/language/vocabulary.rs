//! The operations that a text may name, and every way in which people spell them.

use std::cmp::Reverse;
use std::sync::{Arc, LazyLock};

use crate::numbers::{
    AnyOperator, Binary, Literals, Notation, OperationError, Operations, Rules, Spec, Unary,
};
use crate::text::{closest, excerpt};

/// The operations that a text may name: all the built-in ones, and any that a user adds. To know
/// an operation is not to allow it, which is up to [`Rules`].
///
/// ```
/// use puzzles::numbers::{Operations, Rules, Vocabulary};
///
/// let mut vocabulary = Vocabulary::default();
/// vocabulary.define("avg(a,b) = (a+b)/2")?;
/// assert_eq!(vocabulary.expression("avg(4, 10)!")?.evaluate()?, 5040.into());
///
/// let rules = vocabulary.allow(Rules::new(Operations::none()), "ADD, x, avg")?;
/// assert_eq!(rules.operations().specs().count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Vocabulary(Arc<Words>);

#[derive(Clone, Debug, Default)]
struct Words {
    /// Users' operations come last, and hide the built-in ones that are spelt the same.
    entries: Vec<Entry>,
    /// By initial, then the longest first, and of equals the latest.
    spellings: Vec<Spelling>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Spelling {
    initial: Option<u8>,
    text: String,
    entry: usize,
}

/// The first byte of `text`, whatever its letter case.
fn initial(text: &str) -> Option<u8> {
    text.as_bytes().first().map(u8::to_ascii_lowercase)
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub operator: AnyOperator,
    /// How many built-in terms one use of it stands for.
    pub size: usize,
    meaning: String,
}

/// A word that names no operation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{word}` is not an operation{}", .advice.as_deref().unwrap_or_default())]
pub struct UnknownOperation {
    word: String,
    advice: Option<String>,
}

/// The setting of the literals that a list of operations may hold.
const REPEAT: &str = "repeat";

static BUILT_IN: LazyLock<Vocabulary> = LazyLock::new(|| {
    #[rustfmt::skip]
    let built_in: [(AnyOperator, &str, &str); 16] = [
        (Binary::add().into(),             "plus ＋",             "a + b"),
        (Binary::sub().into(),             "minus subtract − – —", "a - b"),
        (Binary::mul().into(),             "times multiply x × · ⋅ ∗", "a * b"),
        (Binary::div().into(),             "divide ÷ ∕ ⁄ :",      "a / b"),
        (Binary::pow().into(),             "power **",            "a^b, a to the power b"),
        (Unary::sqrt().into(),             "√",                   "sqrt(a), the square root"),
        (Unary::factorial().into(),        "factorial",           "a!, the factorial of 0, 1, 2, ..."),
        (Unary::percent().into(),          "",                    "a%, which is a / 100"),
        (Unary::neg().into(),              "negate − – —",        "-a"),
        (Unary::double_factorial().into(), "‼",                   "a!!, which is a * (a - 2) * (a - 4) * ..."),
        (Unary::subfactorial().into(),     "subfactorial",        "subfact(a), the derangements of a things"),
        (Unary::gamma().into(),            "Γ",                   "gamma(a), which is (a - 1)!"),
        (Binary::root().into(),            "",                    "root(n, x), which is x^(1/n)"),
        (Binary::choose().into(),          "",                    "choose(n, k), the ways to take k of n things"),
        (Binary::modulo().into(),          "",                    "mod(a, b), the remainder, with the sign of b"),
        (Binary::join().into(),            "",                    "join(a, b), the digits of a and then of b"),
    ];
    let mut vocabulary = Vocabulary(Arc::default());
    for (operator, aliases, meaning) in built_in {
        vocabulary.learn(operator, aliases, meaning, 1);
    }
    vocabulary
});

impl Default for Vocabulary {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl From<&Operations> for Vocabulary {
    /// The built-in operations and these, so that it reads whatever they print.
    fn from(operations: &Operations) -> Self {
        let mut vocabulary = Self::default();
        let unary = operations.unary().iter().cloned().map(AnyOperator::from);
        let binary = operations.binary().iter().cloned().map(AnyOperator::from);
        for operator in binary.chain(unary) {
            if !vocabulary.entries().any(|entry| entry.operator == operator) {
                vocabulary.learn(operator, "", "", 1);
            }
        }
        vocabulary
    }
}

impl Vocabulary {
    /// The most bytes in an expression or a definition.
    pub const MAX_LENGTH: usize = 1_000_000;

    /// The most brackets and operations that may be open at one place in a text.
    pub const MAX_NESTING: usize = 500;

    /// The most terms in a definition, with those of the definitions that it uses.
    pub const MAX_DEFINITION: usize = 500;

    /// Each operation with a few words on its meaning, the built-in ones first.
    pub fn meanings(&self) -> impl Iterator<Item = (&Spec, &str)> {
        self.entries()
            .map(|entry| (entry.operator.spec(), entry.meaning.as_str()))
    }

    /// The operation with this name or symbol, in any letter case. `-` is subtraction.
    pub fn find(&self, word: &str) -> Result<&AnyOperator, UnknownOperation> {
        let is_prefix = |spec: &Spec| matches!(spec.notation(), Notation::Prefix(_));
        let entry = self
            .spelt(word)
            .min_by_key(|entry| is_prefix(entry.operator.spec()));
        entry
            .map(|entry| &entry.operator)
            .ok_or_else(|| self.unknown(word))
    }

    /// `rules` with the operations of a list allowed as well. Commas or spaces part the list, and
    /// the word `repeat` in it allows decimals that recur.
    pub fn allow(&self, mut rules: Rules, list: &str) -> Result<Rules, ListError> {
        let words = list.split(|c: char| c == ',' || c == ';' || c.is_whitespace());
        for word in words.filter(|word| !word.is_empty()) {
            if word.eq_ignore_ascii_case(REPEAT) {
                rules = rules.with_literals(Literals::Decimal).repeat(true);
                continue;
            }
            for operator in self.unpack(word)? {
                let operations = rules.operations();
                if !operations.specs().any(|spec| spec == operator.spec()) {
                    let operations = operations.clone().with(operator.clone())?;
                    rules = rules.with_operations(operations);
                }
            }
        }
        Ok(rules)
    }

    /// Rules that allow every operation of the vocabulary and every literal.
    pub fn everything(&self) -> Rules {
        // Backwards, so that a user's operation keeps out the one that it hides.
        let operations = self.entries().rev().fold(Operations::none(), |set, entry| {
            set.clone().with(entry.operator.clone()).unwrap_or(set)
        });
        Rules::classic().with_operations(operations)
    }

    /// The operation that `word` names, or one for each symbol of a run such as `+-*/`.
    fn unpack(&self, word: &str) -> Result<Vec<&AnyOperator>, UnknownOperation> {
        self.find(word).map(|one| vec![one]).or_else(|unknown| {
            let symbols = word.split_inclusive(|_| true);
            let run: Result<_, _> = symbols.map(|symbol| self.find(symbol)).collect();
            run.map_err(|_| unknown)
        })
    }

    /// Adds a user's operation, unless another has its name or the vocabulary is full.
    pub(super) fn admit(
        &mut self,
        operator: AnyOperator,
        meaning: &str,
        size: usize,
    ) -> Result<(), OperationError> {
        let name = operator.spec().name();
        // An alias such as `times` or `x` is free to take.
        if name.eq_ignore_ascii_case(REPEAT) {
            return Err(OperationError::Taken(name.into()));
        }
        let _ = self
            .everything()
            .operations()
            .clone()
            .with(operator.clone())?;
        self.learn(operator, "", meaning, size);
        Ok(())
    }

    fn learn(&mut self, operator: AnyOperator, aliases: &str, meaning: &str, size: usize) {
        let Words { entries, spellings } = Arc::make_mut(&mut self.0);
        let spec = operator.spec();
        let own = [spec.name(), spec.symbol()].into_iter();
        spellings.extend(own.chain(aliases.split_whitespace()).map(|text| Spelling {
            initial: initial(text),
            text: text.into(),
            entry: entries.len(),
        }));
        spellings.sort_by_key(|spelling| {
            (
                spelling.initial,
                Reverse((spelling.text.len(), spelling.entry)),
            )
        });
        spellings.dedup();
        let meaning = meaning.into();
        entries.push(Entry {
            operator,
            size,
            meaning,
        });
    }

    pub(super) fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.0.entries.iter()
    }

    /// The entries that are spelt `word`, the latest first.
    pub(super) fn spelt(&self, word: &str) -> impl Iterator<Item = &Entry> {
        self.starting(word)
            .filter_map(|(length, entry)| (length == word.len()).then_some(entry))
    }

    /// The entries with a spelling that `text` starts with, and its length, the longest first.
    pub(super) fn starting(&self, text: &str) -> impl Iterator<Item = (usize, &Entry)> {
        let Words { entries, spellings } = &*self.0;
        let initial = initial(text);
        let first = spellings.partition_point(|spelling| spelling.initial < initial);
        let alike = spellings[first..]
            .iter()
            .take_while(move |spelling| spelling.initial == initial);
        alike.filter_map(|spelling| {
            let start = text.get(..spelling.text.len())?;
            start
                .eq_ignore_ascii_case(&spelling.text)
                .then(|| (start.len(), &entries[spelling.entry]))
        })
    }

    pub(super) fn unknown(&self, word: &str) -> UnknownOperation {
        let words = self.0.spellings.iter().map(|spelling| &*spelling.text);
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

impl Spec {
    /// The shortest word for it in a list of operations: its symbol, unless that stands in front
    /// of its operand, as `-` for `neg` would be taken for subtraction.
    pub fn word(&self) -> &str {
        match self.notation() {
            Notation::Prefix(_) => self.name(),
            _ => self.symbol(),
        }
    }
}

/// Why a list of operations is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ListError {
    /// A word of it names no operation.
    #[error(transparent)]
    Unknown(#[from] UnknownOperation),
    /// An operation of it cannot join those of the rules.
    #[error(transparent)]
    Refused(#[from] OperationError),
}
