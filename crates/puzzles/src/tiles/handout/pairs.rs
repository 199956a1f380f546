//! Questions and their answers, and how a table of them is read.

use csv::{ReaderBuilder, StringRecord};
use unicode_normalization::UnicodeNormalization;

use crate::Located;
use crate::tiles::model::Puzzle;

/// What may divide a question from its answer. Of two that read as far, the later wins, since text
/// has more commas than semicolons.
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

const QUESTION_HEADINGS: &str = "question questions q problem term front frage aufgabe pregunta";
const ANSWER_HEADINGS: &str =
    "answer answers a solution definition back antwort lösung réponse respuesta";

/// Questions with their answers. Two questions may have one answer.
///
/// ```
/// use puzzles::tiles::Pairs;
///
/// let pairs = Pairs::parse("Times tables\nQuestion;Answer\n2 x 6;12\n3 x 0,5;1,5")?;
/// assert_eq!((pairs.title(), pairs.as_slice().len()), (Some("Times tables"), 2));
/// # Ok::<(), puzzles::Located<puzzles::tiles::PairsError>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairs {
    pairs: Vec<(String, String)>,
    title: Option<String>,
}

/// Why some questions and answers were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PairsError {
    /// There are none.
    #[error("there are no questions and answers")]
    Empty,
    /// There are more than any board has joints.
    #[error("the pairs are past the limit of {}", Pairs::MAX)]
    TooMany,
    /// A question or an answer is missing.
    #[error(
        "a line needs a question and its answer, with a comma, a semicolon or a tab between them"
    )]
    Incomplete,
    /// A line has this many cells.
    #[error(
        "this line has {0} cells; put text that has a comma in quotes, or head two of the columns \
         `question` and `answer`"
    )]
    Cells(usize),
    /// A line may be a header row, but those above it may be pairs.
    #[error(
        "this line looks like a header row; remove the lines above it, or, if it is a pair, start \
         the file with the header row `question,answer`"
    )]
    LateHeader,
    /// A question or an answer is too long for an edge.
    #[error(
        "a question or an answer is past the limit of {} characters",
        Puzzle::MAX_LABEL_LENGTH
    )]
    TooLong,
}

/// The columns that a header row names, and how many it has.
struct Header {
    question: usize,
    answer: usize,
    width: usize,
}

impl Header {
    fn of(record: &StringRecord) -> Option<Self> {
        let column = |names: &str| {
            let is_named = |cell: &str| names.split(' ').any(|it| it == cell.trim().to_lowercase());
            record.iter().position(is_named)
        };
        Some(Self {
            question: column(QUESTION_HEADINGS)?,
            answer: column(ANSWER_HEADINGS)?,
            width: record.len(),
        })
    }
}

impl Pairs {
    /// The most pairs, which any shape of tile has a board for.
    pub const MAX: usize = 10_000;

    /// These pairs. Spacing and the forms of a character tell no two texts apart.
    pub fn new(
        pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, PairsError> {
        let mut all = Self::empty();
        for (question, answer) in pairs {
            all.push(question.as_ref(), answer.as_ref())?;
        }
        all.pairs.first().ok_or(PairsError::Empty)?;
        Ok(all)
    }

    /// Reads CSV with a question and its answer on each line. A first line with one cell is a
    /// title, and a header row may name the columns `question` and `answer`.
    pub fn parse(text: &str) -> Result<Self, Located<PairsError>> {
        let attempt = |delimiter| {
            let mut pairs = Self::empty();
            let end = pairs.read(text, delimiter);
            (pairs, end)
        };
        // The delimiter that gets furthest is the one that was meant.
        let progress = |(pairs, end): &(Self, Result<(), Located<_>>)| {
            let error = end.as_ref().err().map(Located::kind);
            let divides = !matches!(error, Some(PairsError::Empty | PairsError::Incomplete));
            (end.is_ok(), pairs.pairs.len(), divides)
        };
        let best = DELIMITERS.into_iter().map(attempt).max_by_key(progress);
        let (pairs, end) = best.expect("there are three");
        end.map(|()| pairs)
    }

    /// Each question with its answer.
    pub fn as_slice(&self) -> &[(String, String)] {
        &self.pairs
    }

    /// The title that stood above them.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    fn empty() -> Self {
        Self {
            pairs: Vec::new(),
            title: None,
        }
    }

    fn read(&mut self, text: &str, delimiter: u8) -> Result<(), Located<PairsError>> {
        let mut reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let (mut record, mut header, mut start) = (StringRecord::new(), None, 0);
        // Text in memory that is cut at ASCII characters gives the reader no cause for an error.
        while reader.read_record(&mut record).unwrap_or(false) {
            let end = usize::try_from(reader.position().byte()).unwrap_or(text.len());
            let line = text.get(start..end).unwrap_or(text).trim();
            start = end;
            let added = self.add(&record, &mut header);
            added.map_err(|error| Located::within(error, text, line))?;
        }
        self.pairs
            .first()
            .map(drop)
            .ok_or(Located::whole(PairsError::Empty))
    }

    fn add(
        &mut self,
        record: &StringRecord,
        header: &mut Option<Header>,
    ) -> Result<(), PairsError> {
        let filled: Vec<_> = record
            .iter()
            .filter(|cell| !cell.trim().is_empty())
            .collect();
        let is_first = self.pairs.is_empty() && header.is_none();
        match (&filled[..], &*header) {
            ([] | ["sep=" | "sep=," | "sep=;"], _) => {}
            (_, Some(header)) => {
                // An answer such as 1,000 without quotes would lose its end.
                let mut beyond = record.iter().skip(header.width);
                if beyond.any(|cell| !cell.trim().is_empty()) {
                    return Err(PairsError::Cells(record.len()));
                }
                let cell = |column| record.get(column).unwrap_or_default();
                self.push(cell(header.question), cell(header.answer))?;
            }
            _ if let Some(found) = Header::of(record) => match is_first {
                true => *header = Some(found),
                false => return Err(PairsError::LateHeader),
            },
            ([title], _) if is_first && self.title.is_none() => {
                self.title = Some(tidied(title.trim_start_matches('#')));
            }
            ([_], _) => return Err(PairsError::Incomplete),
            ([question, answer], _) => self.push(question, answer)?,
            (cells, _) => return Err(PairsError::Cells(cells.len())),
        }
        Ok(())
    }

    fn push(&mut self, question: &str, answer: &str) -> Result<(), PairsError> {
        let pair = [question, answer].map(tidied);
        let is_long = |text: &String| text.chars().count() > Puzzle::MAX_LABEL_LENGTH;
        if pair.iter().any(String::is_empty) {
            return Err(PairsError::Incomplete);
        } else if pair.iter().any(is_long) {
            return Err(PairsError::TooLong);
        } else if self.pairs.len() == Self::MAX {
            return Err(PairsError::TooMany);
        }
        self.pairs.push(pair.into());
        Ok(())
    }
}

/// The text with single spaces between its words, and with its characters composed.
fn tidied(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ").nfc().collect()
}
