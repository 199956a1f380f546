//! The ALU solver against brute force, on any program of up to four digits.
#![no_main]

#[path = "../../crates/puzzles/tests/alu/oracle.rs"]
mod oracle;

use libfuzzer_sys::fuzz_target;
use puzzles::alu::{Program, Register};

const LARGE: [&str; 6] = [
    "26",
    "97",
    "1000003",
    "-4294967296",
    "9223372036854775807",
    "18446744073709551629",
];

fuzz_target!(|bytes: &[u8]| {
    let Some((&first, bytes)) = bytes.split_first() else {
        return;
    };
    let register = |byte: u8| ["w", "x", "y", "z"][usize::from(byte % 4)];
    let (mut text, mut inputs) = (String::new(), 0);
    for &[kind, operand] in bytes.as_chunks().0.iter().take(60) {
        let (name, target) = (
            ["add", "mul", "div", "mod", "eql", "add", "inp"][usize::from(kind / 4 % 7)],
            register(kind),
        );
        text += &match operand {
            _ if name == "inp" && inputs == 4 => continue,
            _ if name == "inp" => format!("inp {target}\n"),
            0..128 => format!("{name} {target} {}\n", register(operand)),
            128..240 => format!("{name} {target} {}\n", i32::from(operand % 28) - 10),
            _ => format!(
                "{name} {target} {}\n",
                LARGE[usize::from(operand) % LARGE.len()]
            ),
        };
        inputs += usize::from(name == "inp");
    }
    let digits = match (inputs, first % 2) {
        (0..=2, 0) => "1..9",
        (0..=2, _) => "0..9",
        (_, 0) => "0..3",
        _ => "6..9",
    };
    if let Ok(program) = Program::parse(&text) {
        // Sixty instructions can square a bound past the limit on numbers, so the solver may decline.
        let _ = oracle::check(&program, digits.parse().unwrap(), Register::Z, |_, _| {});
    }
});
