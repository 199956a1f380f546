//! Any link is read or refused, alone or after tiles, and a full board survives its own link.
#![no_main]

use libfuzzer_sys::fuzz_target;
use puzzles::tiles::{Board, Puzzle};

const TILES: &str = "0 1 2 0\n0 0 3 1\n2 4 0 0\n3 0 0 4\n";

fuzz_target!(|query: &str| {
    let link = format!("https://e2.bucas.name/#{query}");
    for text in [format!("{TILES}{link}"), link] {
        let Ok(puzzle) = Puzzle::parse(&text).map_err(|error| error.to_string()) else {
            continue;
        };
        if let Some(link) = Board::placed(&puzzle).and_then(|board| board.link(&puzzle)) {
            let again = Puzzle::parse(&link).unwrap_or_else(|error| panic!("{error}\n{link}"));
            assert_eq!(again.size(), puzzle.size());
        }
    }
});
