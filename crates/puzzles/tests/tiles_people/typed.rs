//! A file as people type and save it is the same puzzle as a clean one.

use puzzles::tiles::{Note, Puzzle, Reading, Setting, Settings, Size};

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
            "Card(N,E,S,W),",
            "cards.add(new Tile(N, E, S, W));",
            "t[#] = {N, E, S, W};",
            "# (N E S W)",
            "[[N, E, S, W]]",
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
            &"ABCDEFGHI"[n - 1..n],
            edges.map(|e| e.to_string()).join(" ")
        )
    });
    let packed = packed()
        .lines()
        .zip(1..)
        .map(|(line, n)| format!("{n} {line}\n"))
        .collect();
    let decimals = like("#.0,N,E,S,W");
    let decimals = Vec::from_iter(decimals.lines().chain(["id,N,E,S,W"]).rev()).join("\n");
    all_are_the_fridge([reversed, lettered, packed, decimals]);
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
        "Board: fridge door\nUser: me\nMissing: nothing\nUse: for the children\nWrap: paper",
        "Missing: -\nLost: 0\nBoard:",
        "Nine cards (from the old fridge)",
        "\"Nine cards,\nfrom the fridge\",,,",
        "0",
        "1",
        "p tile 3 3 4",
        "3 3 4",
        "3\n3\n4",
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
        format!("id,N,E,S,W,note\n{}Total,7,1,-3,5,", like("#,N,E,S,W,seen")),
        format!("id;N;E;S;W;note\n{};;;;;seen", like("#;N;E;S;W;seen")),
        format!(
            "id,N,E,S,W,note\n{}",
            like("#,N,E,S,W,\"torn\r\n1,2,3,4\n\"\"or\"\" bent\"")
        ),
        format!(
            "id,N,E,S,W,note\n{}",
            like("#,N,E,S,W,is it a cat or is it an owl")
        ),
        format!("N;E;S;W;Qty\n{}", like("N;E;S;W;1")),
        joined(",").replace("\n4,", "\n4E+00,"),
        joined(",").replacen('4', "４", 3),
        named(["1", "2", "3", "4"], ["@", "(@)"], ","),
    ]);
}

#[test]
fn text_may_be_numbered_or_end_as_the_labels_do() {
    let named_from_two = fridge(|id, [n, e, s, w]| format!("{}: {n} {s} {w} {e}", id + 1));
    let from_two = fridge(|id, [n, e, s, w]| format!("{},{n},{s},{w},{e}", id + 1));
    all_are_the_fridge([
        format!("0: N S W E\n{}", like("#: N S W E")),
        format!("Puzzle 0: my old garden set\n{}", like("Card #: N E S W")),
        format!("{}10 minutes to solve it", like("# N E S W")),
        format!("1,N,S,W,E\n{from_two}"),
        format!("1: N S W E\n{named_from_two}"),
    ]);
    let tiles = "a_color,b_color,c_color,d_color\n".repeat(4);
    let header = "top_color,right_color,bottom_color,left_color";
    all_are(&tiles, [format!("{header}\n{tiles}")]);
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
    let assumed = [
        Setting::Match,
        Setting::Rotate,
        Setting::Border,
        Setting::Order,
    ];
    assert_eq!(reading.assumed(), assumed);

    let mut typed = Settings::default();
    typed.size = Some(Size::new(9, 1));
    let reading = Reading::new(&format!("board: xxx/xxx/xxx\n{}", joined(" ")), &typed).unwrap();
    assert_eq!(reading.puzzle().size(), Size::new(9, 1));
}

#[test]
fn each_guess_about_the_layout_is_noted() {
    let two_words = named(["cat", "owl", "bear", "fox"], ["@ head", "@ tail"], " ");
    for (text, note) in [
        (format!("0\n{}", joined(" ")), Note::Text("0".into(), 0)),
        (format!("3 3\n{}", joined(" ")), Note::Size("3 3".into())),
        (
            format!("# N S W E\n{}", like("N S W E")),
            Note::CommentedHeader("# N S W E".into()),
        ),
        (like("# N E S W"), Note::NamesFirst),
        (like("N E S W #"), Note::NamesLast),
        (like("10#: N E S W"), Note::Renumbered),
        (packed(), Note::Packed),
        (format!("match: halves\n{two_words}"), Note::TwoWords),
        (
            "01 001 a b".into(),
            Note::OneNumber("01".into(), "001".into()),
        ),
        (
            r#""01" "001" a b"#.into(),
            Note::TwoNumbers("01".into(), "001".into()),
        ),
    ] {
        assert_eq!(read(&text).notes(), std::slice::from_ref(&note), "{text}");
        let puzzle = Puzzle::parse(&text).unwrap();
        assert_eq!(puzzle.guesses().last(), Some(&note.to_string()));
    }
    assert_eq!(
        read(&format!("id N E S W\n{}", like("# N E S W"))).notes(),
        []
    );
}

#[test]
fn triangles_and_hexagons_are_typed_as_squares_are() {
    let same = |clean: &str, texts: &[String]| {
        for text in texts {
            assert_eq!(read(text).puzzle(), read(clean).puzzle(), "{text}");
        }
    };
    let triangles = like("N E S");
    assert_eq!(read(&triangles).value(Setting::Board), "triangle 3");
    assert_eq!(read(&triangles).assumed()[0], Setting::Board);
    same(
        &triangles,
        &[
            like("N,E,S"),
            like("#: N; E; S"),
            like("Tri(N, E, S)"),
            format!("My triangles\nOne Two Three\n{triangles}"),
            format!("Board: Triangle 3\nid a b c\n{}", like("# N E S")),
            format!("board,triangle 3,,\n{}", like("#,N,E,S")),
            format!("board: ..^.. / .^V^ / ^v^v^\n{}", like("- N E S")),
        ],
    );
    same(
        "\"dark red\" a b\na b c\nb c a\nc a b",
        &["dark red, a, b\na, b, c\nb, c, a\nc, a, b".into()],
    );
    let seven = |pattern| like(pattern).lines().take(7).collect::<Vec<_>>().join("\n");
    same(
        &seven("N E S W N E"),
        &[
            seven("N,E,S,W,N,E"),
            seven("# N E S W N E"),
            format!("id;a;b;c;d;e;f\n{}", seven("#;N;E;S;W;N;E")),
            format!("board: .x.x./x.x.x/.x.x.\n{}", seven("Tile #: N E S W N E")),
        ],
    );
}

#[test]
fn a_second_face_follows_or() {
    let clean = read(&like("N E S W or W S N N"));
    assert!(clean.puzzle().inventory().has_backs());
    for pattern in [
        "N,E,S,W,or,W,S,N,N",
        "| # | N | E | S | W | or | W | S | N | N |",
        "N, E, S, W OR W, S, N, N",
        "# N E S W or W S N N",
        "Card #: (N E S W) or (W S N N)",
    ] {
        assert_eq!(read(&like(pattern)).puzzle(), clean.puzzle(), "{pattern}");
    }
    let reordered = format!("order: NSWE\n{}", like("N S W E or W N N S"));
    assert_eq!(read(&reordered).puzzle(), clean.puzzle());
    assert_eq!(
        read("abcd or dcba").puzzle(),
        read("a b c d or d c b a").puzzle()
    );
    assert_eq!(
        read("1 | azur | or | vert | or").puzzle(),
        read("azur or vert or").puzzle()
    );
    assert_eq!(read("azur or vert or").puzzle().labels().len(), 3);
}

#[test]
fn a_border_is_one_label_or_one_for_each_side() {
    let border = |text: &str| read(text).value(Setting::Border);
    assert_eq!(
        border("border: Dark Grey\ndark grey, a, b, c"),
        "\"dark grey\""
    );
    assert_eq!(border("border: a b c d\nd c b a"), "a b c d");
    assert_eq!(
        border("border: dark grey, a, b, c\ndark grey, a, b, c"),
        "\"dark grey\" a b c"
    );
    assert_eq!(border("border: 0\n\"00\" \"00\" \"01\" \"00\""), "\"00\"");
}
