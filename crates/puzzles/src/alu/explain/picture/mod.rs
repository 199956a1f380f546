//! An explanation as an SVG picture. Each digit has a column, which runs through all of it:
//!
//! ```text
//!              ╭── d4 = d1 + 2 ──╮       an arc for each condition
//!              │     ╭─────╮     │
//!              d1    d2    d3    d4
//!   largest    7     4     9     9       the answers
//!   smallest   1     1     6     3
//!                   [d2]
//!   z         [d1]  [d1]  [d1]           the stack after each digit
//! ```
//!
//! The columns of a long program are narrower, and lose first their words and then their digits.

mod arcs;
mod canvas;

use std::fmt;

use arcs::Arc;
use canvas::{CHARACTER, Canvas, Columns, FAINT, GUTTER, LINE, MARGIN, characters_in, shortened};

use super::explanation::Explanation;
use super::stack::{HIDDEN, Stack};
use crate::alu::digits::digit_name;
use crate::alu::tuning::{MOST_ARCS, MOST_PICTURED_FORMULAS};
use crate::sorting::ColdSort;

/// The height of an entry of the stack, and the most for the whole stack.
const ENTRY: f64 = 20.0;
const MOST_STACK_HEIGHT: f64 = 280.0;
/// An answer that is longer than this many lines is cut.
const MOST_ANSWER_LINES: usize = 8;

/// A picture of an [`Explanation`]: the digits, an arc for each condition, both answers, and the
/// stack if there is one. It prints as an SVG document.
#[derive(Clone, Copy, Debug)]
pub struct Picture<'a> {
    page: &'a Explanation,
}

impl<'a> Picture<'a> {
    /// The picture of `page`.
    pub fn new(page: &'a Explanation) -> Self {
        Self { page }
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&svg(self.page))
    }
}

fn svg(page: &Explanation) -> String {
    let mut canvas = Canvas::new(page.background.inputs);
    let title = title(page);
    canvas.y -= LINE / 3.0;
    title
        .iter()
        .for_each(|line| canvas.paragraph(MARGIN, line, 2));

    let mut conditions: Vec<_> = page
        .groups
        .iter()
        .flat_map(|group| &group.conditions)
        .collect();
    conditions.cold_sort_by_key(|condition| condition.line);
    let stride = conditions.len().div_ceil(MOST_ARCS).max(1);
    let drawn: Vec<_> = conditions.iter().copied().step_by(stride).collect();
    let arcs = arcs::lay_out(&drawn, &canvas);
    arcs::draw(&arcs, page.extremes.is_impossible(), &mut canvas);

    let colours = colours(page.background.inputs, &arcs);
    draw_digits(&colours, &mut canvas);
    if !page.extremes.is_impossible() {
        draw_answers(page, &mut canvas);
    }
    if let Some(stack) = &page.background.stack {
        draw_stack(page, stack, &colours, &mut canvas);
    }

    let is_on_arc = |arc: &&Arc| arc.label.as_ref() == Some(&arc.condition.formula);
    let labelled: Vec<_> = arcs
        .iter()
        .filter(is_on_arc)
        .map(|arc| arc.condition)
        .collect();
    conditions.retain(|condition| !labelled.contains(condition));
    let definitions = page
        .definitions
        .iter()
        .map(|it| format!("{it} (line {})", it.line));
    list("Values that the program computes", definitions, &mut canvas);
    let heading = match stride {
        1 => "Conditions".to_owned(),
        _ => format!("Conditions, of which one in {stride} is drawn"),
    };
    let formulas = conditions
        .iter()
        .map(|it| format!("{} (line {})", it.formula, it.line));
    list(&heading, formulas, &mut canvas);
    canvas.finish(&title.join(" "))
}

/// The task and, if it is known, how many inputs meet it.
fn title(page: &Explanation) -> Vec<String> {
    let background = &page.background;
    let plural = if background.inputs == 1 { "" } else { "s" };
    let pattern = if background.fixed.is_empty() {
        ""
    } else {
        " that fit the pattern"
    };
    let task = format!(
        "{} digit{plural} from {}{pattern}, accepted if {}.",
        background.inputs,
        background.digits,
        shortened(&background.accept.to_string(), 60),
    );
    let verdict = match page.count.as_ref().map(ToString::to_string).as_deref() {
        _ if page.extremes.is_impossible() => "No input is accepted.".to_owned(),
        None => return vec![task],
        Some("1") => "One input is accepted.".to_owned(),
        Some(count) if count.len() <= 20 => format!("{count} inputs are accepted."),
        Some(count) => format!("At least 10^{} inputs are accepted.", count.len() - 1),
    };
    vec![task, verdict]
}

/// For each digit, the colour of the shortest arc that stands on it.
fn colours(digits: usize, arcs: &[Arc]) -> Vec<&'static str> {
    let mut colours = vec![FAINT; digits];
    for arc in arcs.iter().rev() {
        for place in arc.reach.inner().chain([arc.reach.first, arc.reach.last]) {
            colours[place] = arc.colour;
        }
    }
    colours
}

fn draw_digits(colours: &[&str], canvas: &mut Canvas) {
    let (top, digits) = (canvas.y, colours.len());
    if canvas.columns == Columns::Words {
        canvas.y += 26.0;
        for (place, colour) in colours.iter().enumerate() {
            canvas.cell(place, top, 26.0, colour);
            canvas.centred(
                place,
                top + 17.5,
                r#"font-weight="bold""#,
                &digit_name(place),
            );
        }
        return;
    }
    // An axis, with the first digit and about ten more at round numbers.
    let round = (0..6).flat_map(|power| [1, 2, 5].map(|lead| lead * 10usize.pow(power)));
    let step = round
        .filter(|&step| step >= 5)
        .find(|step| 12 * step >= digits)
        .unwrap_or(digits);
    let mut axis = format!("M{GUTTER} {top:.1}h{:.1}", canvas.pitch * digits as f64);
    canvas.y += LINE;
    for number in [1].into_iter().chain((step..=digits).step_by(step)) {
        axis += &format!("M{:.1} {top:.1}v5", canvas.x(number - 1));
        canvas.centred(number - 1, canvas.y, "", &format!("d{number}"));
    }
    canvas.push(format_args!(r#"<path d="{axis}" stroke="{FAINT}"/>"#));
}

fn draw_answers(page: &Explanation, canvas: &mut Canvas) {
    canvas.y += 6.0;
    for (name, extreme) in page.extremes.named() {
        canvas.y += 4.0;
        canvas.name_row(canvas.y + LINE, name);
        match extreme.input() {
            None => canvas.paragraph(GUTTER, "not found in time", 1),
            Some("") => canvas.paragraph(GUTTER, "the empty input", 1),
            Some(input) if canvas.columns == Columns::Nothing => {
                canvas.paragraph(GUTTER, input, MOST_ANSWER_LINES)
            }
            Some(input) => {
                canvas.y += LINE;
                for place in 0..input.len() {
                    canvas.centred(
                        place,
                        canvas.y,
                        r#"font-size="15" font-weight="bold""#,
                        &input[place..=place],
                    );
                }
            }
        }
    }
}

fn draw_stack(page: &Explanation, stack: &Stack, colours: &[&'static str], canvas: &mut Canvas) {
    let (register, followed) = (page.background.accept.main_register(), stack.depths.len());
    let which = match followed < page.background.inputs {
        true => format!("each of the first {followed} digits"),
        false => "each digit".to_owned(),
    };
    let base = shortened(&stack.base.to_string(), 24);
    canvas.y += LINE;
    let heading = format!("The stack in {register}, in base {base}, after {which}");
    canvas.paragraph(MARGIN, &heading, 2);

    let deepest = stack.depths.iter().copied().max().unwrap_or(0).max(1);
    let entry = (MOST_STACK_HEIGHT / deepest as f64).min(if canvas.columns == Columns::Words {
        ENTRY
    } else {
        ENTRY / 2.0
    });
    let top = canvas.y + LINE / 2.0;
    canvas.y = top + entry * deepest as f64;
    let floor = canvas.y;
    canvas.name_row(top + 12.0, &format!("{deepest} deep"));
    let mut outline = format!("M{GUTTER} {floor:.1}");
    if canvas.columns == Columns::Nothing || entry < 5.0 {
        for (place, &depth) in stack.depths.iter().enumerate() {
            let right = canvas.x(place) + canvas.pitch / 2.0;
            outline += &format!("V{:.1}H{right:.1}", floor - entry * depth as f64);
        }
        outline += &format!("V{floor:.1}z");
    } else {
        outline += &format!("h{:.1}", canvas.pitch * followed as f64);
        draw_entries(stack, colours, entry, canvas);
    }
    canvas.push(format_args!(
        r#"<path d="{outline}" fill="{FAINT}" fill-opacity=".25" stroke="{FAINT}" stroke-width=".7"/>"#
    ));
}

/// Each entry keeps the colour of the digit that pushed it.
fn draw_entries(stack: &Stack, colours: &[&'static str], height: f64, canvas: &mut Canvas) {
    let (mut pushed_by, floor) = (Vec::new(), canvas.y);
    let has_words = canvas.columns == Columns::Words && height >= 14.0;
    for (place, (&depth, row)) in stack.depths.iter().zip(&stack.rows).enumerate() {
        pushed_by.resize(depth, colours[place]);
        let top = |level: usize| floor - height * (level + 1) as f64;
        for (level, colour) in pushed_by.iter().enumerate() {
            canvas.cell(place, top(level), height - 2.0, colour);
        }
        let shown = row
            .iter()
            .rev()
            .take_while(|entry| has_words && *entry != HIDDEN);
        for (level, entry) in (0..depth).rev().zip(shown) {
            let text = shortened(&entry.replace(' ', ""), characters_in(canvas.pitch));
            canvas.centred(
                place,
                top(level) + height / 2.0 + 3.0,
                r#"font-size="11""#,
                &text,
            );
        }
    }
}

/// The first of `items` under a heading, unless there are none.
fn list(heading: &str, items: impl ExactSizeIterator<Item = String>, canvas: &mut Canvas) {
    let count = items.len();
    if count == 0 {
        return;
    }
    canvas.y += 2.0 * LINE;
    canvas.name_row(canvas.y, heading);
    // Short items stand in columns.
    let shown: Vec<_> = items.take(MOST_PICTURED_FORMULAS).collect();
    let width = CHARACTER * shown.iter().map(|item| item.len() + 4).max().unwrap_or(0) as f64;
    let fits = |columns: &usize| width * *columns as f64 <= canvas.width - 2.0 * MARGIN;
    let columns = (2..=shown.len() / 4).take_while(fits).last().unwrap_or(1);
    let (top, mut bottom) = (canvas.y, canvas.y);
    for (column, items) in shown.chunks(shown.len().div_ceil(columns)).enumerate() {
        canvas.y = top;
        for item in items {
            canvas.paragraph(2.0 * MARGIN + width * column as f64, item, 3);
        }
        bottom = bottom.max(canvas.y);
    }
    canvas.y = bottom;
    if count > shown.len() {
        canvas.paragraph(
            2.0 * MARGIN,
            &format!("and {} more", count - shown.len()),
            1,
        );
    }
}
