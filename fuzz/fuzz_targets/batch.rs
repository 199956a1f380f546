//! Any bytes are answered or refused as a batch of lines, replies or records, and each line of the
//! output in JSON Lines is JSON.
#![no_main]

use std::ops::ControlFlow;

use libfuzzer_sys::fuzz_target;
use puzzles::Budget;
use puzzles::numbers::commands::{CheckOptions, ListFormat, MakeOptions};

fuzz_target!(|bytes: &[u8]| {
    let budget = Budget::default().threads(1).steps(5_000);
    for format in [ListFormat::Jsonl, ListFormat::Csv] {
        let mut output = Vec::new();
        let mut sink = |written: &[u8]| {
            output.extend_from_slice(written);
            ControlFlow::Continue(())
        };
        let _ = CheckOptions::default().batch(bytes, format, &budget, &mut sink);
        let _ = MakeOptions::default().batch(bytes, format, &budget, &mut sink);
        let output = String::from_utf8(output).unwrap();
        if format == ListFormat::Jsonl {
            for line in output.lines() {
                let read = serde_json::from_str::<&serde_json::value::RawValue>(line);
                assert!(read.is_ok(), "{line}");
            }
        }
    }
});
