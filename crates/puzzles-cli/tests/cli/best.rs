//! `tiles best` from a saved board, and with a checkpoint.

use std::fs;
use std::time::Duration;

use tempfile::TempDir;

use crate::common::{Run, command, puzzles};

/// A folder with a puzzle that is too hard to solve.
struct Folder(TempDir);

impl Folder {
    fn new(generate: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("tiles", &folder.run(&format!("generate {generate}")).out);
        folder
    }

    fn framed() -> Self {
        Self::new("--size 14x14 --labels 15 --border 0 --match same --seed 1")
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    /// The arguments of a command of `tiles`, in which `@name` is a file of the folder.
    fn args(&self, line: &str) -> Vec<String> {
        let word = |word: &str| match word.strip_prefix('@') {
            Some(name) => self.0.path().join(name).display().to_string(),
            None => word.replace('_', " "),
        };
        format!("tiles {line}").split(' ').map(word).collect()
    }

    fn run(&self, line: &str) -> Run {
        puzzles(
            &Vec::from_iter(self.args(line).iter().map(String::as_str)),
            "",
        )
    }

    /// The result of a search that has no time to change its start.
    fn resumed(&self, options: &str) -> serde_json::Value {
        (self.run(&format!(
            "best @tiles {options} --time-limit 1ns --format json"
        )))
        .json()
    }
}

#[test]
fn what_it_prints_is_read_back() {
    let folder = Folder::framed();
    let run = folder.run("best @tiles --time-limit 0.2 --format json");
    let (first, link) = (run.json(), run.json()["link"].as_str().unwrap().to_owned());
    folder.write("json", &run.out);
    folder.write("link", &format!("\u{feff}{link}\r\n"));
    folder.write(
        "text",
        &folder.run("best @tiles --from @json --time-limit 1ns").out,
    );
    for saved in ["@json", "@text", "@link"] {
        assert_eq!(
            folder.resumed(&format!("--from {saved}"))["link"],
            link,
            "{saved}"
        );
        for check in [
            format!("check @tiles --link {saved}"),
            format!("check {saved}"),
        ] {
            let checked = folder.run(&format!("{check} --format json")).json();
            assert_eq!(checked["matched"], first["matched"], "{check}");
        }
    }
    let placed = folder.run("best @json").out;
    assert!(
        placed.contains("only because every tile is placed"),
        "{placed}"
    );
}

#[test]
fn a_board_without_a_link_is_read_back_too() {
    let folder =
        Folder::new("--board hexagon_5 --shape hexagon --labels 6 --flip yes --missing 2 --seed 1");
    let run = folder.run("best @tiles --time-limit 0.1 --format json");
    folder.write("json", &run.out);
    folder.write(
        "text",
        &folder.run("best @tiles --from @json --time-limit 1ns").out,
    );
    assert_eq!(
        folder.resumed("--from @text")["boards"],
        run.json()["boards"]
    );
}

#[test]
fn a_start_that_does_not_fit_is_refused() {
    let folder = Folder::framed();
    folder.write(
        "good",
        &folder.run("best @tiles --time-limit 0.1 --format json").out,
    );
    folder.write("short", r#"{"boards": [[[{"tile": 1, "turns": 0}]]]}"#);
    folder.write("none", r#"{"boards": []}"#);
    folder.write("cut", &folder.read("good")[..500]);
    folder.write(
        "turned",
        &folder.read("good").replace(" ", "").replace(":3}", ":9}"),
    );
    for (options, why) in [
        ("--from @short", "1 cells, not 196"),
        ("--from @none", "no board"),
        ("--from @tiles", "no board"),
        ("--from @cut", "not the JSON"),
        ("--from @turned", "may not be turned"),
        (
            "--from @good --place 1_at_7,7 --place 2_at_8,8",
            "does not have tile",
        ),
        ("--checkpoint @good", "not a checkpoint"),
        ("--checkpoint @tiles", "input of this command"),
    ] {
        let run = folder.run(&format!("best @tiles {options}"));
        assert!(run.code == 2 && run.err.contains(why), "{options}: {run:?}");
    }
}

#[test]
fn a_checkpoint_outlives_a_kill_and_belongs_to_its_puzzle() {
    let folder = Folder::framed();
    let args = folder.args("best @tiles --checkpoint @state --time-limit 10m --threads 1");
    let mut child = command(&Vec::from_iter(args.iter().map(String::as_str)))
        .spawn()
        .unwrap();
    let saved = || {
        let state: serde_json::Value = serde_json::from_str(&folder.read("state")).ok()?;
        state["matched"].as_u64()
    };
    while saved() < Some(300) && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let matched = saved().unwrap();
    assert!(matched >= 300);
    assert_eq!(folder.resumed("--checkpoint @state")["matched"], matched);
    assert_eq!(folder.resumed("--from @state")["matched"], matched);

    let before = folder.read("state");
    let run = folder.run("best @tiles --border none --checkpoint @state");
    assert!(
        run.code == 2 && run.err.contains("another puzzle"),
        "{run:?}"
    );
    assert_eq!(folder.read("state"), before);
}
