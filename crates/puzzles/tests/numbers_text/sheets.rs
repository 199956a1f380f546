//! Sheets say only what was proved, and users' text stays text in them.

use puzzles::numbers::{Binary, Deal, Make, Operations, Precedence, Sheet};
use puzzles::{Budget, Solver};

#[test]
fn a_worksheet_sets_only_what_can_be_reached() {
    let outcome = Make::new(5..=6, [4, 2]).unwrap().solve(&Budget::default());
    let sheet = Sheet::new(&outcome.found, &outcome.end)
        .worksheet(true)
        .to_string();
    let (blanks, key) = sheet.split_once("Answer key").unwrap();
    assert!(
        blanks.starts_with("6 = ___") && !blanks.contains(['5', '+']),
        "{sheet}"
    );
    assert!(key.contains("5   impossible"), "{sheet}");
}

#[test]
fn a_stopped_search_calls_nothing_impossible() {
    let make = Make::new(987_654_321, [2, 3, 5, 7, 11, 13, 17]).unwrap();
    let outcome = make.solve(&Budget::default().steps(10));
    let sheet = Sheet::new(&outcome.found, &outcome.end).to_string();
    assert!(
        sheet.contains("not found yet") && !sheet.contains("impossible"),
        "{sheet}"
    );
}

#[test]
fn names_and_titles_stay_text() {
    let odd = Binary::infix(r"|`\x{$<b>", Precedence::Sum, |a, b| a.add(b));
    let rules = Operations::none().with(odd).unwrap();
    let outcome = Make::new(3, [1, 2])
        .unwrap()
        .rules(rules)
        .solve(&Budget::default());
    let sheet = Sheet::new(&outcome.found, &outcome.end).title("# 50% of \\input \x1b[2J 猫");
    let markdown = sheet.markdown().to_string();
    assert!(
        markdown.starts_with(r"\# 50% of \\input") && markdown.contains(r"\|\`\\x{\$\<b\>"),
        "{markdown}"
    );
    let latex = sheet.latex().to_string();
    assert!(
        latex.is_ascii() && !latex.contains(r"\input") && !latex.contains(r"\x{"),
        "{latex}"
    );
    assert!(latex.contains(r"\# 50\%"), "{latex}");
    assert!(
        [sheet.to_string(), markdown, latex]
            .iter()
            .all(|text| !text.contains('\x1b'))
    );
}

#[test]
fn dealt_hands_go_from_easy_to_hard_and_the_unsolvable_keep_their_places() {
    let deal = Deal::new(12).and_then(|deal| deal.targets(24)?.unsolvable(0.25));
    let outcome = deal.unwrap().solve(&Budget::default());
    let sheet = Sheet::dealt(&outcome.found, &outcome.end);
    for sheet in [sheet.clone().worksheet(true), sheet.cards(true)] {
        let text = sheet.to_string();
        let (puzzles, key) = text.split_once("Answer key\n").unwrap();
        assert!(puzzles.matches("24").count() >= 12 && !puzzles.contains("difficulty"));
        let difficulties = Vec::from_iter(key.lines().take(12).map(|line| {
            let (_, after) = line.split_once("difficulty ")?;
            after.split([';', ')']).next()?.parse::<f64>().ok()
        }));
        assert!(difficulties.iter().flatten().is_sorted(), "{text}");
        let has_answer = outcome.found.iter().map(|dealt| dealt.answer.is_some());
        assert!(
            difficulties.iter().map(Option::is_some).eq(has_answer),
            "{text}"
        );
    }
}

#[test]
fn only_an_exhaustive_search_names_the_closest() {
    let make = Make::new(7, [4, 2]).unwrap().closest(true);
    let whole = make.solve(&Budget::default());
    let stopped = Budget::default().steps(1).run(|cx| cx.step(2));
    for (end, words) in [
        (&whole.end, "the closest is"),
        (&stopped.end, "the closest found is"),
    ] {
        let sheet = Sheet::new(&whole.found, end);
        for text in [
            sheet.to_string(),
            sheet.markdown().to_string(),
            sheet.latex().to_string(),
        ] {
            assert!(text.contains(words), "{text}");
        }
    }
}
