//! What a puzzle remembers of the text that it was read from.

/// It is no part of the puzzle's rules, so any two are equal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// What the reader guessed, each as a line such as `match: halves`.
    pub guesses: Vec<String>,
    /// The viewer's name for the pictures that its letters stand for.
    pub motifs_order: Option<String>,
    /// Whether the text gave the tiles no numbers.
    pub unnumbered: bool,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origin {}
