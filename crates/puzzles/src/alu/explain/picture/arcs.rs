//! An arc over the digits of each condition. It stands one level above the shorter arcs that it
//! overlaps, so the pairs of a stack nest as its pushes and pops do.

use super::canvas::{CHARACTER, Canvas, Columns, MARGIN, characters_in, shortened};
use crate::alu::explain::reach::Reach;
use crate::alu::explain::reasons::ExplainedCondition;
use crate::sorting::ColdSort;
use crate::text::xml_text;

/// Dark enough for text on white. An arc and the cells of its digits share one.
const COLOURS: [&str; 7] = [
    "#0b62a4", "#b8500b", "#0a7a55", "#9b2f83", "#806400", "#5746b5", "#b3263a",
];

/// More arcs than this leave no room for their formulas.
const MOST_LABELLED: usize = 24;
/// The height of a level with a formula on it, and the most for all levels without.
const LEVEL: f64 = 28.0;
const MOST_HEIGHT: f64 = 240.0;

#[derive(Debug)]
pub struct Arc<'a> {
    pub condition: &'a ExplainedCondition,
    pub reach: Reach,
    pub colour: &'static str,
    /// As much of the formula as fits.
    pub label: Option<String>,
    /// The middle of the label, and the left and the right end of the arc with its label.
    middle: f64,
    extent: [f64; 2],
    level: usize,
}

/// The arcs of those `conditions` that depend on a digit, the shortest first.
pub fn lay_out<'a>(conditions: &[&'a ExplainedCondition], canvas: &Canvas) -> Vec<Arc<'a>> {
    let has_labels = canvas.columns == Columns::Words && conditions.len() <= MOST_LABELLED;
    let arc = |(&condition, colour): (&&'a ExplainedCondition, &'static str)| {
        let reach = condition.reach?;
        let (left, right) = (canvas.x(reach.first), canvas.x(reach.last));
        let most = characters_in(right - left + canvas.pitch).max(28);
        let label = has_labels.then(|| shortened(&condition.formula, most));
        let half = label
            .as_ref()
            .map_or(0.0, |text| text.chars().count() as f64 * CHARACTER / 2.0);
        let middle = f64::midpoint(left, right)
            .min(canvas.width - MARGIN - half)
            .max(MARGIN + half);
        let extent = [left.min(middle - half), right.max(middle + half)];
        Some(Arc {
            condition,
            reach,
            colour,
            label,
            middle,
            extent,
            level: 0,
        })
    };
    let colours = COLOURS.into_iter().cycle();
    let mut arcs: Vec<_> = conditions.iter().zip(colours).filter_map(arc).collect();
    arcs.cold_sort_by_key(|arc| arc.reach.last - arc.reach.first);
    for index in 0..arcs.len() {
        let [left, right] = arcs[index].extent;
        let below = arcs[..index]
            .iter()
            .filter(|arc| arc.extent[0] <= right && left <= arc.extent[1]);
        arcs[index].level = 1 + below.map(|arc| arc.level).max().unwrap_or(0);
    }
    arcs
}

/// Draws the arcs with their feet on the new bottom of the canvas. They are dashed if they
/// cannot all hold.
pub fn draw(arcs: &[Arc], is_impossible: bool, canvas: &mut Canvas) {
    let levels = arcs.iter().map(|arc| arc.level).max().unwrap_or(0) as f64;
    let step = match arcs.iter().any(|arc| arc.label.is_some()) {
        true => LEVEL,
        false => (MOST_HEIGHT / levels).min(LEVEL / 2.0),
    };
    canvas.y += step * levels + LEVEL;
    let foot = canvas.y;
    let top = |arc: &Arc| foot - step * arc.level as f64;
    let thickness = if canvas.columns == Columns::Nothing {
        0.7
    } else {
        1.6
    };
    let dashes = if is_impossible {
        r#" stroke-dasharray="6 4""#
    } else {
        ""
    };
    // Where arcs share a leg, it has the colour of the shortest, as the digit has.
    for arc in arcs.iter().rev() {
        let (left, right, top) = (
            canvas.x(arc.reach.first),
            canvas.x(arc.reach.last),
            top(arc),
        );
        // The corners are round, but end before the leg of any digit in between.
        let bend = (right - left)
            .min(canvas.pitch.max(8.0))
            .min(2.0 * (foot - top))
            / 2.0;
        let mut path = format!(
            "M{left:.1} {foot:.1}V{:.1}Q{left:.1} {top:.1} {:.1} {top:.1}H{:.1}Q{right:.1} {top:.1} {right:.1} {:.1}V{foot:.1}",
            top + bend,
            left + bend,
            right - bend,
            top + bend,
        );
        for place in arc
            .reach
            .inner()
            .filter(|_| canvas.columns != Columns::Nothing)
        {
            path += &format!("M{:.1} {foot:.1}V{top:.1}", canvas.x(place));
        }
        canvas.push(format_args!(
            r#"<path d="{path}" fill="none" stroke="{}" stroke-width="{thickness}"{dashes}><title>{} (line {})</title></path>"#,
            arc.colour,
            xml_text(&shortened(&arc.condition.formula, 200)),
            arc.condition.line,
        ));
    }
    // The labels come last, on white, so that no leg runs through one.
    for arc in arcs {
        let Some(label) = &arc.label else { continue };
        let (width, baseline) = (label.chars().count() as f64 * CHARACTER, top(arc) - 6.0);
        canvas.push(format_args!(
            r#"<rect x="{:.1}" y="{:.1}" width="{width:.1}" height="15" fill="white"/>"#,
            arc.middle - width / 2.0,
            baseline - 11.0,
        ));
        let attributes = format!(r#"text-anchor="middle" fill="{}""#, arc.colour);
        canvas.text(arc.middle, baseline, &attributes, label);
    }
}
