//! The binary in a shell, with pipes, redirections, signals and `ulimit`.

use std::process::Command;

use crate::common::root;

/// What bash prints for `script`, in an empty folder. `$P` is the binary, `fridge` is a small
/// puzzle, and `endless` one whose count never ends.
fn bash(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let prepare = r#"
        cp "$DATA/fridge.txt" fridge
        $P tiles generate --size 12x12 --labels 8 --seed 1 >endless
        when_counting() { for _ in {1..3000}; do [ -s state ] && return; sleep .01; done; }
    "#;
    let output = Command::new("bash")
        .args(["-c", &format!("{prepare}{script}")])
        .env("P", env!("CARGO_BIN_EXE_puzzles"))
        .env("DATA", root().join("crates/puzzles/examples/data"))
        .current_dir(&folder)
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn an_output_never_replaces_an_input() {
    let said = bash(
        r#"cp fridge copy; ln -s fridge soft; ln fridge hard
        for out in ./fridge soft hard; do
            $P tiles solve fridge --svg $out &>/dev/null; echo $?
        done
        $P tiles solve - --svg fridge <fridge &>/dev/null; echo $?
        $P tiles count fridge --checkpoint soft &>/dev/null; echo $?
        cmp fridge copy"#,
    );
    assert_eq!(said, "2\n".repeat(5));
}

#[test]
fn a_picture_is_added_to_the_file_behind_a_descriptor() {
    let said = bash(
        r#"echo prior >log
        $P tiles solve fridge --svg /dev/stdout >>log
        $P tiles solve fridge --svg - >>log
        $P tiles solve fridge --svg log >>log
        $P tiles solve fridge --svg /dev/stderr 2>>log >/dev/null
        $P tiles solve fridge --svg /dev/fd/3 3>>log >/dev/null
        head -n 1 log; grep -c '</svg>' log"#,
    );
    assert_eq!(said, "prior\n5\n");
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    // The pipe's only reader is closed before the command starts.
    let said = bash(
        r#"mkfifo pipe; exec 3<>pipe 4>pipe 3<&-
        $P check 1+1=2 >&4; echo $?
        $P check 1+1=3 >&4; echo $?
        $P make 24 1 1 1 1 >&4; echo $?
        $P tiles solve $DATA/slip.csv --all --format json >&4; echo $?
        $P tiles count endless --time-limit 0.1 >&4; echo $?
        $P alu list <(yes 'inp w' | head -n 30) --time-limit 60 >&4; echo $?"#,
    );
    assert_eq!(said, "0\n1\n1\n1\n3\n0\n");
}

#[test]
fn a_signal_sent_twice_still_prints_and_saves() {
    for signal in ["INT", "TERM", "HUP"] {
        let said = bash(&format!(
            r#"env --default-signal $P tiles count endless --checkpoint state --time-limit 60 >out & when_counting
            kill -{signal} $!; kill -{signal} $! 2>/dev/null; wait $!; echo $?
            grep -c interrupted out; ls -A"#
        ));
        assert_eq!(said, "3\n1\nendless\nfridge\nout\nstate\n", "{signal}");
    }
}

#[test]
fn nohup_protects_a_count() {
    let said = bash(
        r#"nohup $P tiles count endless --checkpoint state --time-limit 2 &>out & when_counting
        kill -HUP $!; wait $!; grep -c 'time limit' out"#,
    );
    assert_eq!(said, "1\n");
}

#[test]
fn a_search_runs_where_no_thread_can_start() {
    // No thread can get a stack this large.
    let said = bash(
        r#"export RUST_MIN_STACK=100000000000000000
        $P tiles count $DATA/macmahon.txt --format json | grep -c '"106624"'"#,
    );
    assert_eq!(said, "1\n");
}
