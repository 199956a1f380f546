//! A file as people type and save it is the same puzzle as a clean one.

use puzzles::tiles::{Reading, Setting, Settings, Size};

use crate::common::{all_are, all_are_the_fridge, fridge, joined, named, packed, read, words};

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
        ("Tile #,N,S,W,E", "#,N,S,W,E"),
        ("Fridge\n#,N,S,W,E,note", "#,N,S,W,E,ok"),
        ("Tile No N S W E", "# N S W E"),
        ("# order: top bottom left right", "N E S W"),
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
