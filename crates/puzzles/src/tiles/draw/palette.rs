//! A colour for each label. Labels that meet share one, and all are light enough for black text.

use crate::tiles::model::Puzzle;

/// Colours of the 6x6x6 cube that terminals have, with the most different first.
const COLOURS: [u8; 24] = [
    210, 117, 221, 114, 183, 215, 86, 218, 148, 69, 180, 37, 205, 230, 71, 135, 166, 159, 142, 131,
    46, 103, 226, 201,
];
const GREY: u8 = 145;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Colour {
    /// Its number among a terminal's 256.
    pub code: u8,
    /// Whether the label is the second of two that meet.
    pub second: bool,
}

impl Colour {
    /// Its six hexadecimal digits. The second of two labels is paler.
    pub fn hex(self) -> String {
        let cube = u32::from(self.code - 16);
        let level = |step: u32| if step == 0 { 0 } else { 55 + 40 * step };
        let pale = |level: u32| {
            if self.second {
                (level + 255) / 2
            } else {
                level
            }
        };
        let [red, green, blue] = [cube / 36, cube / 6 % 6, cube % 6].map(level).map(pale);
        format!("{red:02x}{green:02x}{blue:02x}")
    }
}

/// The colour of each label.
pub(crate) fn colours(puzzle: &Puzzle) -> Vec<Colour> {
    let mut colours: Vec<Colour> = Vec::new();
    let mut used = 0;
    for label in puzzle.labels() {
        let earlier = puzzle
            .partners(label)
            .first()
            .and_then(|other| colours.get(other.index()));
        colours.push(match earlier {
            Some(&colour) => Colour {
                second: !colour.second,
                ..colour
            },
            None if puzzle.border() == Some(label) => Colour {
                code: GREY,
                second: false,
            },
            None => {
                used += 1;
                Colour {
                    code: COLOURS[(used - 1) % COLOURS.len()],
                    second: false,
                }
            }
        });
    }
    colours
}
