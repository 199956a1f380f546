//! A file as people type and save it is the same puzzle as a clean one.

use proptest::prelude::*;
use puzzles::tiles::{Matching, Puzzle, Reading, Setting, Settings, Size};

use crate::boards::{config, recipes};
use crate::common::{bare, framed, fridge, joined, named, names, read, structure};

const ANIMALS: [&str; 4] = ["cat", "owl", "Bär", "fox"];
const LETTERS: [&str; 4] = ["B", "G", "R", "Y"];

fn all_are(clean: &str, texts: impl IntoIterator<Item = String>) {
    let clean = structure(read(clean).puzzle());
    let mut wrong = String::new();
    for text in texts {
        match Reading::new(&text, &Settings::default()) {
            Ok(reading) if structure(reading.puzzle()) == clean => {}
            Ok(reading) => wrong += &format!("{reading}: {text:?}\n"),
            Err(error) => wrong += &format!("{error}: {text:?}\n"),
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

fn all_are_the_fridge(texts: impl IntoIterator<Item = String>) {
    all_are(&joined(" "), texts);
}

/// The fridge with `#` standing for a tile's number and `N E S W` for its edges.
fn like(pattern: &str) -> String {
    fridge(|number, edges| {
        let part = |c: char| match "NESW".find(c) {
            Some(side) => edges[side].to_string(),
            None if c == '#' => number.to_string(),
            None => c.to_string(),
        };
        pattern.chars().map(part).collect()
    })
}

fn words() -> String {
    named(ANIMALS, ["@/head", "@/tail"], " ")
}

fn packed() -> String {
    named(["a", "b", "c", "d"], ["@", "^@"], "")
        .split('^')
        .enumerate()
        .map(|(nth, part)| match nth {
            0 => part.to_owned(),
            _ => part[..1].to_uppercase() + &part[1..],
        })
        .collect()
}

#[test]
fn the_sample_is_the_fridge() {
    all_are_the_fridge([include_str!("../../examples/data/fridge.txt").to_owned()]);
}

#[test]
fn separators_and_line_ends() {
    let separators = [
        ",", ";", "\t", ", ", " ; ", "\t\t", ",\t", "   ", " | ", "\u{a0}", "，", "\u{3000}",
    ];
    all_are_the_fridge(separators.map(joined));
    let ends = [
        "\r\n",
        "\r",
        "\n\n",
        "  \n\t",
        ",\n",
        ";;;\n;;;;\n",
        " # note\n",
        "#note\n",
        " // a b\n",
    ];
    all_are_the_fridge(ends.map(|end| joined(" ").replace('\n', end)));
    all_are_the_fridge([
        format!("\u{feff}{}\x1a", joined(" ")),
        joined(",").trim_end().into(),
    ]);
    all_are_the_fridge(
        [
            "N E, S W",
            ",,N,E,S,W",
            r#""N","E","S","W""#,
            r#""N" "E" "S" "W""#,
            r#""N E S W""#,
            r#""N,E,S,W";;"#,
            "'N', 'E', 'S', 'W'",
            "“N” “E” “S” “W”",
            "[N, E, S, W],",
            "(N E S W)",
            "| N | E | S | W |",
            "N.0 E.0 S.0 W.0",
        ]
        .map(like),
    );
    all_are_the_fridge([
        joined(" ").replace('-', "−"),
        joined(" ").replace(" 4", " +04"),
    ]);
}

#[test]
fn tile_numbers() {
    all_are_the_fridge(
        [
            "# N E S W",
            "#,N,E,S,W",
            "#. N E S W",
            "#) N, E, S, W",
            "#: N E S W",
            "#:N,E,S,W",
            "Tile #: N E S W",
            "card # N E S W",
            "Karte #,N,E,S,W",
            "T# N E S W",
            "#\tN E S W",
            "# N, E, S, W",
            "N E S W #",
            "10# N E S W",
            r##""#";"N";"E";"S";"W""##,
            "#: [N, E, S, W]",
            "# - N E S W",
            "# = N E S W",
            "- N E S W",
            "tile # = N E S W",
            "# | N E S W",
        ]
        .map(like),
    );
    let reversed = like("# N E S W")
        .lines()
        .rev()
        .map(|line| format!("{line}\n"))
        .collect();
    let lettered = fridge(|n, edges| {
        format!(
            "{} {}",
            char::from(b'@' + n as u8),
            edges.map(|e| e.to_string()).join(" ")
        )
    });
    let packed = packed()
        .lines()
        .zip(1..)
        .map(|(line, n)| format!("{n} {line}\n"))
        .collect();
    all_are_the_fridge([reversed, lettered, packed]);
}

#[test]
fn titles_sizes_and_footnotes() {
    let heads = [
        "My puzzle",
        "My new fridge puzzle",
        "Puzzle 1",
        "Fridge, from the kitchen, 1990",
        "Cats",
        "name: The fridge\nauthor: unknown",
        "Nine cards from grandma\n=======\nTyped on Monday",
        "3 3",
        "3x3",
        "3 x 3",
        "3",
        "9",
        "3,3,,",
        "Fridge\n3 3",
        "sep=,",
        "Tiles:",
        "9 tiles",
        "Edge1 Edge2 Edge3 Edge4",
        "The 3x3 cat puzzle",
        "Site: kitchen",
        "Date: 2024-01-02",
        "a very long title that has the word cat in it",
    ];
    for body in [joined(" "), words(), packed(), like("#,N,E,S,W")] {
        all_are_the_fridge(heads.map(|head| format!("{head}\n{body}")));
        all_are_the_fridge(
            ["The end", "Typed up by me", "Total: nine cards", "Total,9"]
                .map(|foot| format!("{body}\n{foot}")),
        );
    }
    let reading = read(&format!("My new fridge puzzle\n{}", words()));
    assert!(
        reading
            .to_string()
            .contains("\"My new fridge puzzle\" is not a tile"),
        "{reading}"
    );
}

#[test]
fn header_rows() {
    let tables = [
        ("N E S W", "N E S W"),
        ("n s w e", "N S W E"),
        ("Left,Top,Right,Bottom", "W,N,E,S"),
        ("U D L R", "N S W E"),
        ("ID;Top edge;Bottom edge;Left edge;Right edge", "#;N;S;W;E"),
        ("#,N,S,E,W", "#,N,S,E,W"),
        ("# north south east west", "N S E W"),
        (",up,down,left,right", "#,N,S,W,E"),
        ("top bottom left right", "# N S W E"),
        (
            "Tile No\tNorth\tWest\tSouth\tEast\tNotes",
            "#\tN\tW\tS\tE\ta bit torn",
        ),
        ("name,id,t,b,l,r,note", "owl card,#,N,S,W,E,"),
        ("N,S,E,W,id", "N,S,E,W,#"),
        ("Nr;oben;unten;links;rechts", "#;N;S;W;E"),
        ("Nr;N;S;O;W", "#;N;S;E;W"),
        ("N S O E", "N S W E"),
        ("上 下 左 右", "N S W E"),
        (
            "| tile | top | left | right | bottom |\n|---|:-:|---|---|---|",
            "| # | N | W | E | S |",
        ),
        (
            "The fridge,,,\n\n\"edge_n\",\"edge_s\",\"edge_e\",\"edge_w\"",
            "N,S,E,W",
        ),
        ("id,a,b,c,d", "#,N,E,S,W"),
        ("NSWE", "N S W E"),
        ("Order: top, bottom, left, right", "N S W E"),
    ];
    all_are_the_fridge(tables.map(|(header, line)| format!("{header}\n{}", like(line))));
    let repeated = like("N S W E").replacen("\n1 -1", "\ntop bottom left right\n1 -1", 1);
    all_are_the_fridge([
        format!("top bottom left right\n{repeated}"),
        format!("NESW\n{}", packed()),
    ]);
}

#[test]
fn what_a_spreadsheet_adds() {
    all_are_the_fridge([
        format!("id,N,E,S,W\n{}Total,7,1,-3,5", like("#,N,E,S,W")),
        format!("id;N;E;S;W;note\n{};;;;;seen", like("#;N;E;S;W;seen")),
        joined(",").replace("\n4,", "\n4E+00,"),
        joined(",").replacen('4', "４", 3),
        named(["1", "2", "3", "4"], ["@", "(@)"], ","),
    ]);
}

#[test]
fn a_tile_may_look_like_a_header() {
    assert_eq!(
        read("T R B L\nT T B B\nL L R R\nR T L B")
            .puzzle()
            .tiles()
            .len(),
        4
    );
}

#[test]
fn halves_that_need_no_setting() {
    let halves = [
        ["+@", "-@"],
        ["@", "-@"],
        ["@+", "@-"],
        ["@", "@'"],
        ["@/head", "@/tail"],
        ["@/1", "@/2"],
        ["\"@ / top\"", "\"@ / bottom\""],
    ];
    for pictures in [
        ANIMALS,
        LETTERS,
        ["猫", "犬", "鳥", "魚"],
        ["🐱", "🦉", "🐻‍❄️", "🦊"],
    ] {
        all_are_the_fridge(halves.map(|halves| named(pictures, halves, " ")));
    }
    all_are_the_fridge([
        packed(),
        packed().replace('a', "ж").replace('A', "Ж"),
        named(LETTERS, ["+@", "-@"], ""),
        named(
            ["red cat", "red owl", "blue cat", "blue owl"],
            ["@/head", "@/tail"],
            ", ",
        ),
        words().replacen("Bär", "Ba\u{308}r", 3),
        words()
            .replacen("cat/tail", "CAT/Tail", 2)
            .replacen("fox", "Fox", 4),
        words().replace("cat/head", "Cat/Head"),
    ]);
}

#[test]
fn signed_numbers_are_never_two_part_halves() {
    let reading = read("match: halves\n-1 -4 -1 -4");
    assert!(
        reading
            .puzzle()
            .labels()
            .all(|label| reading.puzzle().partners(label).is_empty())
    );
}

#[test]
fn halves_in_two_parts() {
    let texts = [
        named(LETTERS, ["@F", "@B"], " "),
        named(LETTERS, ["@F", "@B"], ""),
        named(LETTERS, ["@F", "@B"], " ").replacen("RB", "rb", 2),
        named(LETTERS, ["F@", "T@"], " "),
        named(LETTERS, ["@1", "@2"], ","),
        named(["1", "2", "3", "14"], ["@a", "@b"], " "),
        named(ANIMALS, ["@-head", "@-tail"], " "),
        named(ANIMALS, ["head_@", "tail_@"], " "),
        named(ANIMALS, ["@:head", "@:tail"], " "),
        named(ANIMALS, ["@Head", "@Tail"], " "),
        named(ANIMALS, ["@head", "@tail"], " "),
        named(ANIMALS, ["@ head", "@ tail"], "; "),
        named(ANIMALS, ["@ head", "@ tail"], " "),
        named(ANIMALS, ["head/@", "tail/@"], " "),
    ];
    all_are_the_fridge(texts.clone().map(|text| format!("match: halves\n{text}")));
    for text in texts {
        let reading = read(&text);
        let suggests = reading
            .problems()
            .iter()
            .any(|it| it.to_string().contains("`match: halves`"));
        assert!(
            suggests || *reading.puzzle().matching() == Matching::Halves,
            "{text}"
        );
    }
}

#[test]
fn settings_in_any_style() {
    let body = joined(" ");
    let styles = [
        "SIZE : 9 X 1\nMatch:Halves\nROTATE: No\nBorder: None\nPlace: 5 AT 1, 3 TURNS 0",
        "size = 9 by 1\nmatch = 1=-1, 2=-2, 3 = -3; 4=-4\nrotate=false\nplace = tile 5 at (1,3) turn 0",
        "size: 9x1;;;\nrotate:;no;;\n\"place: 5 at 1,3 turns 0\",,,",
        "size,9×1\nrotate\tno\nborder none\nplace,\"5 at 1,3 turns 0\"",
        "\"size:\",\"9x1\"\nrotate: no # upright\nrotate: no\nplace: 5 at row 1, column 3, turns 0",
    ];
    let clean = format!("size: 9x1\nrotate: no\nplace: 5 at 1,3 turns 0\n{body}");
    all_are(&clean, styles.map(|style| format!("{style}\n{body}")));
    all_are(&clean, styles.map(|style| format!("{body}{style}")));
}

#[test]
fn options_win_over_the_file() {
    let mut options = Settings::default();
    options.set(Setting::Size, "1x9").unwrap();
    options.set(Setting::Place, "1 at 2,1").unwrap();
    let text = format!(
        "size: 3x3\nplace: 1 at 1,1\nplace: 2 at 3,1\n{}",
        joined(" ")
    );
    let reading = Reading::new(&text, &options).unwrap();
    assert_eq!(reading.puzzle().size(), Size::new(1, 9));
    assert_eq!(reading.value(Setting::Place), "2 at 3,1; 1 at 2,1");
    assert_eq!(reading.assumed(), [Setting::Match, Setting::Border]);
}

#[test]
fn any_label_can_be_the_border() {
    let tiles = names(&framed(4, 1));
    let renamed = |border: &str| {
        let rename = |name: String| if name == "0" { border.into() } else { name };
        bare(
            &tiles
                .iter()
                .map(|edges| edges.clone().map(rename))
                .collect::<Vec<_>>(),
        )
    };
    assert_eq!(read(&bare(&tiles)).value(Setting::Border), "0");
    all_are(
        &bare(&tiles),
        [
            "-1", "X", "-", ".", "*", "grey", "border", "none", "99", "00",
        ]
        .map(renamed),
    );
    all_are(
        &bare(&tiles),
        [
            format!("border: Grey\n{}", renamed("grey")),
            renamed("X").replacen('X', "x", 1),
        ],
    );
}

#[test]
fn case_matters_only_where_it_tells_labels_apart() {
    let labels = |text: &str| read(text).puzzle().labels().len();
    assert_eq!(labels(&format!("match: same\n{}", packed())), 8);
    assert_eq!(
        labels(&format!("match: same\ncase: ignored\n{}", packed())),
        4
    );
    assert_eq!(labels("red RED Red blue"), 2);
    assert_eq!(labels("case: matters\nred RED Red blue"), 4);
    assert_eq!(labels("match: halves\ncat CAT owl OWL"), 4);
    assert_eq!(labels("R R G G\nR R G G\nR r G G\nR R G G"), 2);
}

#[test]
fn strange_labels_survive_writing() {
    let labels = [
        "a b",
        "x,y",
        "#1",
        "say \"hi\"",
        "none",
        "size:",
        "C#",
        "a=b",
        "//",
        "top",
        "[",
        "N",
    ];
    let pairs = labels.map(|label| (label.to_owned(), label.to_owned()));
    for border in labels {
        let tiles = labels
            .chunks(4)
            .map(|edges| [edges[0], edges[1], edges[2], edges[3]]);
        let builder = Puzzle::builder()
            .size(Size::new(3, 1))
            .tiles(tiles)
            .border(border);
        let puzzle = builder
            .matching(Matching::Pairs(pairs.to_vec()))
            .build()
            .unwrap();
        assert_eq!(read(&puzzle.to_string()).puzzle(), &puzzle);
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn a_written_puzzle_reads_back(recipe in recipes(1..=30, 1..=12)) {
        let puzzle = recipe.puzzle();
        let reading = read(&puzzle.to_string());
        prop_assert_eq!(reading.puzzle(), &puzzle);
        prop_assert!(reading.assumed().is_empty() && reading.notes().is_empty());
    }
}
