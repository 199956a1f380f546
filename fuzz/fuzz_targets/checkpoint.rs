//! Any text is read or refused. The checksum would turn away nearly all of it, so each line of the
//! text is also put in as a field of a real checkpoint, which is summed again, resumed and merged.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use puzzles::tiles::{Checkpoint, Generate, LongCount, Method, Puzzle, Shard, Size};
use puzzles::{Budget, Solver};
use twox_hash::XxHash64;

static SAVED: LazyLock<Vec<(Puzzle, String)>> = LazyLock::new(|| {
    let cases = [
        (Method::Backtrack, false),
        (Method::Portable, true),
        (Method::Join, true),
    ];
    let save = |(method, framed)| {
        let generate = Generate::new(Size::new(4, 4))
            .unwrap()
            .labels(3)
            .framed(framed);
        let puzzle = generate.solve(&Budget::default()).found.unwrap();
        let count = LongCount::new(&puzzle, Shard::WHOLE).method(method);
        let line = count
            .solve(&Budget::default().threads(1).steps(5_000_000))
            .found
            .to_string();
        (puzzle, line)
    };
    cases.map(save).into()
});

fuzz_target!(|text: &str| {
    let _ = text
        .parse::<Checkpoint>()
        .map_err(|error| error.to_string());

    let (puzzle, line) = &SAVED[text.len() % SAVED.len()];
    let edited = |field: &'static str| {
        let name = field.split_inclusive('=').next().unwrap_or_default();
        text.lines()
            .find(|line| line.starts_with(name))
            .unwrap_or(field)
    };
    let fields: Vec<_> = line
        .split(' ')
        .filter(|field| !field.starts_with("check="))
        .map(edited)
        .collect();
    let line = fields.join(" ");
    let line = format!(
        "{line} check={:016x}",
        XxHash64::oneshot(0, line.as_bytes())
    );
    let Ok(checkpoint) = line.parse::<Checkpoint>() else {
        return;
    };
    assert_eq!(checkpoint.to_string().parse().as_ref(), Ok(&checkpoint));
    let _ = (
        checkpoint.fraction(),
        Checkpoint::merge(std::slice::from_ref(&checkpoint)),
    );
    if let Ok(count) = LongCount::new(puzzle, checkpoint.shard()).resume(checkpoint) {
        let _ = count
            .solve(&Budget::default().threads(1).steps(20_000))
            .found
            .counts();
    }
});
