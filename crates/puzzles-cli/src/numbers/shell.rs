//! A message for those whose shell has turned a `*` into file names.

use std::path::Path;

use crate::exit::Failure;

/// The failure for `words` of the command line, among which a `*` may have become file names.
pub fn refuse(words: &[String], otherwise: Failure) -> Failure {
    let is_file = |word: &&String| {
        let has_extension = word.rsplit_once('.').is_some_and(|(stem, extension)| {
            let is_name = |part: &str| part.starts_with(char::is_alphabetic);
            is_name(stem) && is_name(extension) && !word.contains(['(', ' '])
        });
        word.contains(char::is_alphabetic) && Path::new(word).exists() || has_extension
    };
    match words.iter().find(is_file) {
        Some(file) => Failure::new(format_args!(
            "`{file}` looks like a file name: the shell turns a bare * into those, so quote it as \
             '*', or write x"
        )),
        None => otherwise,
    }
}
