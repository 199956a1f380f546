//! Programs and options as people type them, and the interpreter.

use proptest::prelude::*;
use puzzles::alu::{Accept, Digits, Fault, OptionError, Program, Puzzle, Register, Run, RunError};
use puzzles::{Budget, Solver};

use crate::{config, program};

#[test]
fn spelling_makes_no_difference() {
    let clean = "inp w\nadd z w\nmul z -12\neql z 99999999999999999999\n";
    for typed in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "  \n\n\t"),
        clean.replace('\n', "# a comment // with more\n// ünïcode\n"),
        clean.replace('\n', "//x\n"),
        clean.replace(' ', "\t"),
        clean.replace(' ', "\u{a0}"),
        clean.replace("z ", "z, "),
        clean.replace('-', "\u{2212}").replace(" 9", " +09"),
        clean.to_uppercase(),
        clean.trim_end().to_owned(),
        format!("\u{feff}{clean}"),
    ] {
        assert_eq!(
            Program::parse(&typed).unwrap().to_string(),
            clean,
            "{typed:?}"
        );
    }
}

#[test]
fn errors_name_the_cause_and_the_place() {
    for (line, column, cause) in [
        ("mov x 3", 1, "`mov` is not an instruction"),
        ("addx 3", 1, "`addx` is not an instruction"),
        ("add a 3", 5, "`a` is not a register"),
        ("add 3 x", 5, "`3` is not a register"),
        ("inp wx", 5, "`wx` is not a register"),
        ("add x 1.5", 7, "`1.5` is neither"),
        ("add x -", 7, "`-` is neither"),
        ("add x 1_0", 7, "`1_0` is neither"),
        ("add x -y", 7, "`-y` is neither"),
        ("mul x", 1, "like `mul x 2`"),
        ("inp w 3", 7, "`3` follows"),
        ("add x 1,000", 9, "`000` follows"),
        ("add x 1 add y 2", 9, "one a line"),
        ("\u{1b}[2J", 1, r"\u{1b}[2J"),
    ] {
        let error = Program::parse(&format!("inp w\n\n{line}\n")).unwrap_err();
        assert_eq!(
            (error.line(), error.column()),
            (Some(3), Some(column)),
            "{line}"
        );
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(
        Program::parse(" \n# nothing\n")
            .unwrap_err()
            .to_string()
            .contains("empty")
    );
}

proptest! {
    #![proptest_config(config(2000))]

    /// A line in the usual spelling takes a shortcut, which one more space turns off.
    #[test]
    fn the_shortcut_reads_what_the_long_way_does(
        line in "(inp|add|mul|div|mod|eql) [v-zW7{]( (-?[0-9]{0,21}|[v-z]))?[ #é]?\r?\n",
    ) {
        let kind = |text: &str| Program::parse(text).map_err(|error| error.kind().clone());
        prop_assert_eq!(kind(&format!("{line}# more")), kind(&format!(" {line}")));
    }
}

#[test]
fn options_are_read_and_checked() {
    for text in ["0..9", "0..=9", "0-9", "0..4, 5,6..9"] {
        assert_eq!(text.parse(), Ok(Digits::ALL));
    }
    for text in ["", "9..1", "0..10", "a", "-1..5"] {
        assert!(text.parse::<Digits>().is_err(), "{text}");
    }
    assert_eq!("Y == -3".parse(), Ok(Accept::new(Register::Y, -3)));
    let accept: Accept = "z!=1,-3<x , y ≥ W,5>=w,x<y,z>0".parse().unwrap();
    assert_eq!(
        accept.to_string(),
        "z != 1, x > -3, y >= w, w <= 5, x < y, z > 0"
    );
    assert!(
        [
            "z", "q=1", "z=", "1<2", "z=0,", "0<x<5", "z=>1", "z=<1", "z<>1", "z=1,000", "z=0 x=1"
        ]
        .iter()
        .all(|text| text.parse::<Accept>().is_err())
    );
    let program = program("inp w; inp x");
    let pattern = |text| Puzzle::new(&program).pattern(text).unwrap_err();
    assert_eq!(
        pattern("1??"),
        OptionError::Length {
            wanted: 2,
            given: 3
        }
    );
    assert_eq!(pattern("1x"), OptionError::PatternCharacter("x".into()));
    assert_eq!(
        pattern("0?"),
        OptionError::PatternDigit {
            digit: 0,
            allowed: "1..9".into()
        }
    );
}

#[test]
fn the_interpreter_truncates_grows_and_faults() {
    let run = |text: &str, a: i64, b: i64| {
        let program = program(&format!("inp z; inp x; {text}"));
        let registers = Run::new(&program, [a, b])
            .unwrap()
            .solve(&Budget::default())
            .found;
        registers.map(|registers| registers.get(Register::Z).to_string())
    };
    assert_eq!(run("div z x", -7, 2).unwrap(), "-3");
    assert_eq!(run("div z x", i64::MIN, -1).unwrap(), "9223372036854775808");
    assert_eq!(
        run("mul z x", 1 << 32, 1 << 32).unwrap(),
        "18446744073709551616"
    );
    let fault = |fault| Err(RunError::Fault { line: 3, fault });
    assert_eq!(run("div z x", 1, 0), fault(Fault::DivisionByZero));
    assert_eq!(run("mod z x", -1, 2), fault(Fault::NegativeDividend));
    assert_eq!(run("mod z x", 1, 0), fault(Fault::BadModulus));
}
