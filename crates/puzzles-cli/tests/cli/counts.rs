//! `tiles count` and `tiles merge`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use puzzles::tiles::{Checkpoint, Generate, Size};
use puzzles::{Budget, Solver};
use tempfile::tempdir;

use crate::common::{Run, command, puzzles};

const FRIDGE: &str = "crates/puzzles/examples/data/fridge.txt";
const MACMAHON: &str = "crates/puzzles/examples/data/macmahon.txt";

fn count(args: &[&str]) -> Run {
    puzzles(&[&["tiles", "count"], args].concat(), "")
}

fn name(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn assert_refused(run: &Run, words: &[&str]) {
    assert!(
        run.code == 2 && words.iter().all(|word| run.err.contains(word)),
        "{run:?}"
    );
}

#[test]
fn a_count_says_how_it_ended() {
    let run = count(&[FRIDGE, "--format", "json"]);
    let figures =
        ["search", "solutions", "distinct", "labelled"].map(|key| run.json()[key].clone());
    assert_eq!(
        (run.code, figures),
        (0, ["exhaustive", "12", "3", "12"].map(Into::into))
    );

    let none = count(&[FRIDGE, "--rotate", "no", "--format", "json"]);
    assert_eq!((none.code, &none.json()["solutions"]), (1, &"0".into()));

    let stopped = count(&[MACMAHON, "--time-limit", "0"]);
    assert!(
        stopped.code == 3 && stopped.out.contains("at least"),
        "{stopped:?}"
    );
}

#[test]
fn shards_merge_in_any_form_and_bad_ones_are_named() {
    let folder = tempdir().unwrap();
    let files = ["json", "text", "state", "bad"].map(|file| folder.path().join(file));
    let [json, text, state, bad] = files.each_ref().map(|file| name(file));
    let first = count(&[FRIDGE, "--shard", "1/3", "--format", "json"]);
    assert_eq!(
        (first.code, &first.json()["search"]),
        (0, &"bounded".into())
    );
    fs::write(json, &first.out).unwrap();
    fs::write(
        text,
        count(&[FRIDGE, "--shard", "2/3"]).out.replace('\n', "\r\n"),
    )
    .unwrap();
    assert_eq!(
        count(&[FRIDGE, "--shard", "3/3", "--checkpoint", state]).code,
        0
    );

    let merge = |files: &[&str]| {
        puzzles(
            &[&["tiles", "merge", "--format", "json"], files].concat(),
            "",
        )
    };
    let whole = merge(&[state, json, text]);
    assert_eq!((whole.code, &whole.json()["distinct"]), (0, &"3".into()));
    assert_refused(&merge(&[json, state]), &["2/3", "missing"]);
    assert_refused(&merge(&[json, text, state, text]), &[text, "twice"]);

    for (contents, why) in [
        (String::new(), "empty"),
        (first.out[..first.out.len() / 2].to_owned(), "damaged"),
        (
            first.out.replace("\"labelled\":\"", "\"labelled\":\"1"),
            "damaged",
        ),
        (count(&[FRIDGE, "--format", "json"]).out, "--shard"),
        (
            count(&[FRIDGE, "--shard", "1/3", "--time-limit", "0"]).out,
            "not finished",
        ),
        (
            count(&[FRIDGE, "--shard", "1/3", "--rotate", "no"]).out,
            "another puzzle",
        ),
    ] {
        fs::write(bad, contents).unwrap();
        assert_refused(&merge(&[bad, text, state]), &[bad, why]);
    }
}

#[test]
fn shards_of_a_file_that_has_changed_are_not_added_up() {
    let folder = tempdir().unwrap();
    let files = ["tiles", "json", "text"].map(|file| folder.path().join(file));
    let [file, json, text] = files.each_ref().map(|file| name(file));
    let tiles = "1 1 2 2\n".repeat(6);
    fs::write(file, &tiles).unwrap();
    let shard = |options: &[&str]| count(&[&[file, "--size", "3x2", "--shard"], options].concat());
    fs::write(json, shard(&["1/2", "--format", "json"]).out).unwrap();
    fs::write(text, shard(&["2/2"]).out).unwrap();
    let merge = |args: &[&str]| puzzles(&[&["tiles", "merge"], args].concat(), "");

    fs::write(file, format!("# A comment changes nothing.\n{tiles}")).unwrap();
    let total = merge(&[json, text]);
    assert!(total.out.starts_with("Solutions: 32 "), "{total:?}");
    fs::write(file, tiles.replacen('1', "2", 1)).unwrap();
    for results in [[json, text], [text, json]] {
        assert_refused(&merge(&results), &[results[0], "has changed"]);
    }
    assert_eq!(merge(&[json, text, "--as-counted"]).out, total.out);
    fs::remove_file(file).unwrap();
    assert_eq!(merge(&[json, text]).out, total.out);
}

#[test]
fn a_shard_that_does_not_exist_is_refused() {
    for (shard, why) in [
        ("0/3", "from 1"),
        ("4/3", "from 1"),
        ("2", "K/N"),
        ("1/99999999999", "limit"),
    ] {
        assert_refused(&count(&[FRIDGE, "--shard", shard]), &[why]);
    }
}

#[test]
fn a_bad_checkpoint_is_refused_and_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("state");
    let state = name(&path);
    assert_eq!(count(&[FRIDGE, "--checkpoint", state]).code, 0);
    let good = fs::read_to_string(state).unwrap();
    for (file, contents, why) in [
        (MACMAHON, &good[..], "another puzzle"),
        (FRIDGE, &good[..good.len() / 2], "damaged"),
        (FRIDGE, "", "not a checkpoint"),
    ] {
        fs::write(state, contents).unwrap();
        assert_refused(&count(&[file, "--checkpoint", state]), &[state, why]);
        assert_eq!(fs::read_to_string(state).unwrap(), contents);
    }
    let nowhere = folder.path().join("no/such/folder");
    assert_refused(
        &count(&[FRIDGE, "--checkpoint", name(&nowhere)]),
        &["cannot write"],
    );
}

#[test]
fn a_count_that_is_killed_again_and_again_ends_right() {
    let folder = tempdir().unwrap();
    let (file, state) = (folder.path().join("tiles"), folder.path().join("state"));
    let generate = Generate::new(Size::new(5, 5)).unwrap().labels(10);
    let puzzle = generate.solve(&Budget::default()).found.unwrap();
    fs::write(&file, puzzle.to_string()).unwrap();
    let plain = [name(&file), "--format", "json"];
    let saving = [
        &plain[..],
        &["--method", "backtrack", "--checkpoint", name(&state)],
    ]
    .concat();

    let saved = || {
        Some(
            fs::read_to_string(&state)
                .ok()?
                .parse::<Checkpoint>()
                .unwrap(),
        )
    };
    for _ in 0..3 {
        let before = saved().map_or(0.0, |state| state.fraction());
        let mut child = command(&[&["tiles", "count"], &saving[..]].concat())
            .spawn()
            .unwrap();
        while saved().is_none_or(|state| state.fraction() == before)
            && child.try_wait().unwrap().is_none()
        {
            std::thread::sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let (resumed, whole) = (count(&saving).json(), count(&plain).json());
    for field in ["search", "solutions", "distinct", "labelled"] {
        assert_eq!(resumed[field], whole[field]);
    }
}
