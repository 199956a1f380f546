//! The cards of a tile file, as the editor shows and changes them.

use puzzles::command::InputError;
use puzzles::tiles::{Cards, Face, Parts, Shape, Side};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::request::Request;

/// A page with more cards is slow, and their text is the better way to edit them.
const MOST_SHOWN: usize = 300;

/// Tiles count from 1, and sides from 0.
#[derive(Deserialize)]
#[serde(tag = "edit", rename_all = "snake_case")]
enum Edit {
    Start {
        edges: usize,
        count: usize,
    },
    Label {
        tile: usize,
        back: bool,
        side: usize,
        label: String,
    },
    Add,
    Remove {
        tile: usize,
    },
}

pub fn show(request: &Request) -> Result<Value, InputError> {
    let cards = read(request.text)?;
    let puzzle = cards.to_draw(&request.options()?);
    let puzzle = puzzle.map_err(|error| InputError::new(error.kind()).in_option("text"))?;
    let (shape, mut parts) = (puzzle.shape(), Parts::new(&puzzle));
    let faces = || puzzle.inventory().given_faces();
    let shown = faces().take(MOST_SHOWN).map(|(tile, face, edges)| {
        json!({
            "tile": tile + 1,
            "back": face == Face::Back,
            "labels": Vec::from_iter(edges.labels().map(|label| puzzle.name(label))),
            "drawing": parts.card(tile, face),
        })
    });
    let shown = Vec::from_iter(shown);
    let labels = puzzle.labels().map(|label| puzzle.name(label));
    Ok(json!({
        "faces": shown,
        "omitted": faces().skip(MOST_SHOWN).count(),
        "corners": parts.card_corners(),
        "sides": Vec::from_iter(shape.sides().map(|side| shape.edge_name(side))),
        "labels": Vec::from_iter(labels.filter(|&name| name != Cards::UNFILLED)),
        "unfilled_label": Cards::UNFILLED,
        "unfilled": cards.unfilled_edges(),
    }))
}

/// The text after an edit.
pub fn edit(request: &Request) -> Result<Value, InputError> {
    let mut cards = read(request.text);
    match (request.options()?, &mut cards) {
        (Edit::Start { edges, count }, _) => {
            let shape = Shape::of(edges).ok_or(InputError::new("no tile has that many edges"))?;
            cards = Ok(Cards::unfilled(shape, count));
        }
        (
            Edit::Label {
                tile,
                back,
                side,
                label,
            },
            Ok(cards),
        ) => {
            let face = if back { Face::Back } else { Face::Front };
            cards.set_edge(tile.wrapping_sub(1), face, Side::new(side), &label);
        }
        (Edit::Add, Ok(cards)) => cards.add(),
        (Edit::Remove { tile }, Ok(cards)) => cards.remove(tile.wrapping_sub(1)),
        (_, Err(_)) => {}
    }
    Ok(cards?.to_string().into())
}

fn read(text: &str) -> Result<Cards, InputError> {
    Cards::read(text).map_err(|error| InputError::in_text(text, &error))
}
