//! `puzzles tiles`, but for counting.

use std::io::Read;

use serde_json::json;

use crate::common::{Run, command, puzzles};

const FRIDGE: &str = "crates/puzzles/examples/data/fridge.txt";
const MACMAHON: &str = "crates/puzzles/examples/data/macmahon.txt";
/// Tile 2 should have `-cat`.
const SLIP: &str = "size: 2x1\n0 +cat 0 0\n0 0 0 +cat\nmatch: halves";

fn tiles(args: &str, input: &str) -> Run {
    let args: Vec<_> = ["tiles"].into_iter().chain(args.split(' ')).collect();
    puzzles(&args, input)
}

fn hard() -> String {
    tiles("generate --size 14x14 --labels 13 --border 0 --seed 1", "").out
}

#[test]
fn solve_gives_one_board_or_all_or_some() {
    for (options, boards, search) in [
        ("", 1, "exhaustive"),
        (" --all", 3, "exhaustive"),
        (" --all --limit 2", 2, "bounded"),
        (" --limit 5", 3, "exhaustive"),
        (" --all --watch 0", 3, "exhaustive"),
    ] {
        let run = tiles(&format!("solve {FRIDGE} --format json{options}"), "");
        let document = run.json();
        assert_eq!(
            (run.code, &document["search"]),
            (0, &json!(search)),
            "{options}"
        );
        assert_eq!(document["boards"].as_array().unwrap().len(), boards);
        assert_eq!(document["assumed"], json!([]));
    }
}

#[test]
fn json_counts_tiles_from_one_and_lists_the_guesses() {
    let document = tiles("solve - --rotate no --format json", "a b c d").json();
    assert_eq!(document["boards"], json!([[[{"tile": 1, "turns": 0}]]]));
    assert_eq!(
        document["assumed"],
        json!(["size", "match", "border", "order"])
    );
}

#[test]
fn piped_output_has_no_escapes() {
    let run = tiles(&format!("solve {FRIDGE} --watch 0"), "");
    assert!(run.out.contains("taken back") && !run.out.contains('\x1b'));
}

#[test]
fn no_solution_names_the_guess_and_the_slip() {
    let run = tiles("solve -", SLIP);
    assert_eq!(run.code, 1);
    for said in [
        "`border: 0`",
        "tile 2, left edge: `-cat` in place of `+cat`",
    ] {
        assert!(run.out.contains(said), "{run:?}");
    }
    let diagnosis = &tiles("solve - --format json", SLIP).json()["diagnosis"];
    assert_eq!(diagnosis["readings"], json!(["border: none"]));
    assert_eq!(
        diagnosis["slips"][1],
        json!({"tile": 2, "side": "left", "typed": "+cat", "meant": "-cat"})
    );
}

#[test]
fn check_exits_1_with_problems() {
    let run = tiles(&format!("check {FRIDGE} --format json"), "");
    assert_eq!(
        (
            run.code,
            &run.json()["arrangements"],
            &run.json()["matched"]
        ),
        (0, &json!("95126814720"), &json!(null))
    );
    let run = tiles(
        "check - --format json",
        &format!("{SLIP}\nplace: 1 at 1,1\nplace: 2 at 1,2"),
    );
    assert_eq!((run.code, &run.json()["matched"]), (1, &json!(0)));
}

#[test]
fn a_hint_is_one_tile_or_the_wrong_one() {
    let hint = |place: &str| {
        puzzles(
            &[
                "tiles", "hint", FRIDGE, "--format", "json", "--place", place,
            ],
            "",
        )
    };
    let next = &hint("6 at 2,2").json()["hint"];
    assert_eq!((&next["row"], &next["column"]), (&json!(1), &json!(2)));
    let run = hint("1 at 2,2");
    assert_eq!(
        (run.code, &run.json()["remove_one"][0]["tile"]),
        (1, &json!(1))
    );
}

#[test]
fn best_exits_0_when_its_time_is_up_and_its_link_reads_back() {
    let run = tiles("best - --time-limit 0.1 --format json", &hard());
    let document = run.json();
    assert_eq!(
        (run.code, &document["search"], &document["edges"]),
        (0, &json!("stopped"), &json!(364))
    );
    let link = document["link"].as_str().unwrap();
    for checked in [
        tiles("check - --format json", link),
        tiles(&format!("check {link} --format json"), ""),
    ] {
        assert_eq!(checked.json()["matched"], document["matched"]);
    }
}

#[test]
fn a_stopped_search_claims_nothing() {
    for command in ["solve", "hint"] {
        let run = tiles(&format!("{command} - --time-limit 0.05"), &hard());
        assert!(run.code == 3 && !run.out.contains("There is no"), "{run:?}");
    }
}

#[test]
fn generate_names_its_seed_and_writes_a_sheet() {
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("sheet.svg");
    let run = puzzles(
        &[
            "tiles",
            "generate",
            "--unique",
            "--svg",
            sheet.to_str().unwrap(),
        ],
        "",
    );
    let seed = run
        .out
        .split(['.', ' '])
        .find(|word| word.parse::<u64>().is_ok())
        .unwrap();
    assert_eq!(
        tiles(&format!("generate --unique --seed {seed}"), "").out,
        run.out
    );
    assert!(std::fs::read_to_string(sheet).unwrap().contains("#9<"));
}

#[test]
fn bad_input_exits_2_and_says_where() {
    for (args, input, said) in [
        ("solve -", "1 1 1 1\n1 1 1\n1 1 1 1\n1 1 1 1", "input:2:1"),
        ("solve - --size wide", "1 1 1 1", "--size"),
        (
            "solve - --svg no/such/folder.svg",
            "1 1 1 1",
            "no/such/folder.svg",
        ),
        ("solve - --use often", "1 1 1 1", "--use"),
        ("count -", "a-head a-tail b-head b-tail", "match: halves"),
        ("generate --size 1000x1000", "", "limit"),
        ("generate --match 1=2 --labels 3", "", "--labels"),
    ] {
        let run = tiles(args, input);
        assert!(run.code == 2 && run.err.contains(said), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_ends_a_listing_quietly() {
    let mut child = command(&["tiles", "solve", MACMAHON, "--all"])
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 1000])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_list_of_solutions_has_a_line_for_each() {
    let boards = tiles(&format!("solve {FRIDGE} --all --format json"), "").json()["boards"].clone();
    let lines = tiles(&format!("solve {FRIDGE} --all --format jsonl"), "").out;
    let board = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["board"].clone();
    assert_eq!(json!(lines.lines().map(board).collect::<Vec<_>>()), boards);

    let run = tiles(
        "solve - --size 2x1 --rotate no --limit 1 --format csv",
        "a b c d\na e c b",
    );
    assert_eq!(
        run.out,
        "solution,tile_1_1,turns_1_1,tile_1_2,turns_1_2\n1,1,0,2,0\n"
    );
    assert!(run.err.contains("there may be more"), "{run:?}");
}

#[test]
fn a_picture_never_replaces_the_tiles() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tiles.txt");
    std::fs::write(&path, "1 1 1 1").unwrap();
    let name = path.to_str().unwrap();
    for [command, option] in [
        ["solve", "--svg"],
        ["best", "--svg"],
        ["count", "--checkpoint"],
    ] {
        let run = puzzles(&["tiles", command, name, option, name], "");
        assert!(run.code == 2 && run.err.contains("an input"), "{run:?}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "1 1 1 1");
    }
}

#[test]
fn generate_prints_no_raw_escape() {
    for rule in ["a\x1b[2J=b", "\x1b[2J"] {
        let run = puzzles(&["tiles", "generate", "--match", rule], "");
        assert!(!(run.out + &run.err).contains('\x1b'));
    }
}

#[test]
fn check_lists_every_mismatch() {
    let text = "size: 3x1\nrotate: no\nplace: 1 at 1,1\nplace: 2 at 1,2\nplace: 3 at 1,3\n\
                x a x b\nx a x b\nx a x b";
    let run = tiles("check -", text);
    assert_eq!(
        (
            run.code,
            run.out.matches("Mismatch: `a` on the right").count()
        ),
        (1, 2)
    );
    let second = &tiles("check - --format json", text).json()["mismatches"][1][1];
    assert_eq!(
        *second,
        json!({"tile": 3, "row": 1, "column": 3, "side": "left", "label": "b"})
    );
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    for (options, code) in [
        (&["--rotate", "no"][..], 1),
        (&["--rotate", "no", "--watch"], 1),
        (&["--watch"], 0),
    ] {
        let mut child = command(&[&["tiles", "solve", FRIDGE], options].concat())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(code), &[][..])
        );
    }
}

#[test]
fn a_sheet_has_a_file_for_each_page_and_replaces_no_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let table: String = (1..=18)
        .map(|n| format!("{n} squared,{}\n", n * n))
        .collect();
    let (sheet, key) = (path("sheet.svg"), path("key.svg"));
    let options = [
        "--shape",
        "triangle",
        "--tile-size",
        "9cm",
        "--svg",
        &sheet,
        "--key",
        &key,
    ];
    let made = puzzles(
        &[&["tiles", "generate", "--pairs", "-"], &options[..]].concat(),
        table,
    );
    assert!(
        made.code == 0 && made.out.contains("board: triangle 4"),
        "{made:?}"
    );
    let read = |name| std::fs::read_to_string(path(name)).unwrap();
    assert!(read("sheet.svg").contains("Page 1 of 2") && read("sheet-2.svg").contains("#16<"));
    assert!(read("key.svg").contains(">324<"));

    std::fs::write(path("again-2.svg"), &made.out).unwrap();
    let args = [
        "tiles",
        "print",
        &path("again-2.svg"),
        "--tile-size",
        "9cm",
        "--svg",
    ];
    let run = puzzles(&[&args[..], &[&path("again.svg")]].concat(), "");
    assert!(run.code == 2 && run.err.contains("an input"), "{run:?}");
    assert!(read("again-2.svg") == made.out && !folder.path().join("again.svg").exists());

    let run = tiles("print - --paper letter --svg -", "a b c d");
    assert!(
        run.out.starts_with("<svg") && run.out.ends_with("</svg>\n") && run.out.contains("279.4mm")
    );
}

#[test]
fn the_examples_of_other_shapes_have_their_counts() {
    for (file, field, count) in [
        ("hexagons.txt", "distinct", "1"),
        ("wang.txt --size 3x3", "solutions", "1024"),
    ] {
        let run = tiles(
            &format!("count crates/puzzles/examples/data/{file} --format json"),
            "",
        );
        assert_eq!(run.json()[field], json!(count), "{file}");
    }
    let run = tiles(
        "solve crates/puzzles/examples/data/triangles.txt --format json",
        "",
    );
    assert_eq!((run.code, &run.json()["assumed"]), (0, &json!([])));
    let map = |seed| {
        tiles(
            &format!("solve crates/puzzles/examples/data/wang.txt --seed {seed}"),
            "",
        )
        .out
    };
    assert!(map(1) == map(1) && map(1) != map(2));
}
