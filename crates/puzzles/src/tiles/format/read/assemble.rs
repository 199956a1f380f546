//! Putting a file's settings, its table and the guesses together into a puzzle.

use super::lines::Lines;
use super::link::Link;
use super::settings::overlay;
use super::spelling::{case_matters, lowered, mixes_case, renamed, spell};
use super::table::Table;
use super::{Fault, Order, ReadError, Reading, Setting, Settings, guess};
use crate::text::excerpt;
use crate::tiles::format::write::quoted;
use crate::tiles::model::alphabet;
use crate::tiles::model::builder::fitting_size;
use crate::tiles::model::halves::{Halves, Notation};
use crate::tiles::{Builder, Invalid, Matching};

/// The reading of `text`, which does not yet hold a copy of it.
pub(super) fn read(text: &str, options: &Settings) -> Result<Reading, ReadError> {
    let mut lines = Lines::read(text)?;
    let mut file = std::mem::take(&mut lines.settings);
    let hints = Settings {
        size: options.size.or(file.size),
        order: options.order.or(file.order),
        matching: (options.matching.is_some() || file.matching.is_some()).then(Matching::default),
        ..Settings::default()
    };
    let table = Table::read(text, std::mem::take(&mut lines.rows), &hints)?;
    agree(&mut file.size, table.size, Setting::Size, text)?;
    agree(&mut file.order, table.header, Setting::Order, text)?;
    file.order = file.order.or(lines.commented_order);

    let blame = |fault| locate(fault, text, &lines, &table, options);
    let mut reading = interpret(&table, options.over(file)).map_err(blame)?;
    if let [first, rest @ ..] = &table.skipped[..] {
        let first = excerpt(first.trim_matches(super::cells::is_separator));
        reading.notes.push(match rest.len() {
            0 => format!("\"{first}\" is not a tile"),
            1 => format!("\"{first}\" and 1 more line are not tiles"),
            more => format!("\"{first}\" and {more} more lines are not tiles"),
        });
    }
    if table.renumbered {
        reading
            .notes
            .push("tiles are numbered from 1 in the order of their lines".into());
    }
    Ok(reading)
}

/// The error for a fault of the puzzle as a whole, with the line that is most to blame.
fn locate(fault: Fault, text: &str, lines: &Lines, table: &Table, options: &Settings) -> ReadError {
    let cell_of = |name: &str| {
        table
            .tiles
            .iter()
            .flatten()
            .copied()
            .find(|cell| spell(cell) == name)
    };
    let line = match &fault {
        Fault::Link(_) if options.link.is_none() => lines.line_of(Setting::Link),
        Fault::Invalid(invalid)
            if lacks_tiles(invalid)
                && let Some(line) = table.skipped.last() =>
        {
            return ReadError::within(Fault::Skipped(invalid.clone()), text, line);
        }
        Fault::Invalid(Invalid::Placement(placed, _)) => lines.line_placing(*placed),
        Fault::Invalid(Invalid::EmptyLabel) => cell_of(""),
        Fault::Invalid(Invalid::LongLabel(name)) => cell_of(name),
        Fault::Invalid(Invalid::WrongCount { .. }) if options.size.is_none() => lines
            .line_of(Setting::Size)
            .or(table.size.map(|(line, _)| line)),
        _ => None,
    };
    match line {
        Some(line) => ReadError::within(fault, text, line),
        None => ReadError::whole(fault),
    }
}

/// Takes a setting from a line of the table, which must not contradict the file's own.
fn agree<T: Copy + PartialEq>(
    given: &mut Option<T>,
    found: Option<(&str, T)>,
    setting: Setting,
    text: &str,
) -> Result<(), ReadError> {
    match found {
        Some((line, value)) if *given.get_or_insert(value) != value => {
            Err(ReadError::within(Fault::Conflict(setting), text, line))
        }
        _ => Ok(()),
    }
}

fn lacks_tiles(invalid: &Invalid) -> bool {
    match invalid {
        Invalid::NoTiles | Invalid::NoBoard { .. } => true,
        Invalid::WrongCount { cells, tiles, .. } => tiles < cells,
        _ => false,
    }
}

fn labelled(table: &Table, order: Order) -> Builder {
    let mut tiles = Builder::default();
    tiles.names.reserve(14);
    tiles.tiles.reserve(table.tiles.len());
    let edges = table.tiles.iter().map(|cells| order.arrange(*cells));
    let tiles = edges.fold(tiles, Builder::tile);
    let clean = tiles.names.iter().all(|name| spell(name) == **name);
    if clean { tiles } else { renamed(&tiles, spell) }
}

fn interpret(table: &Table, mut given: Settings) -> Result<Reading, Fault> {
    let link = given.link.take();
    let link = link.as_deref().map(Link::parse).transpose()?;
    given.size = given.size.or(link.as_ref().map(|link| link.size));
    let order = given.order.unwrap_or_default();
    let mut tiles = match &link {
        Some(link) if table.tiles.is_empty() => {
            given.matching.get_or_insert(Matching::Same);
            given.border.get_or_insert_with(|| link.border());
            given.order = Some(Order::default());
            link.tiles()?
        }
        _ => labelled(table, order),
    };
    let size = fitting_size(given.size, table.tiles.len().max(tiles.tiles.len()))?;
    let unknown = [
        (Setting::Size, given.size.is_none()),
        (Setting::Match, given.matching.is_none()),
        (Setting::Border, given.border.is_none()),
    ];
    let mut assumed: Vec<_> = unknown
        .iter()
        .filter(|pair| pair.1)
        .map(|pair| pair.0)
        .collect();
    let case_matters = settle_case(&mut tiles, &mut given, &mut assumed);
    let rotate = given.rotate.unwrap_or(true);
    let border = given
        .border
        .unwrap_or_else(|| guess::border(&tiles, size, rotate));
    let matching = given
        .matching
        .unwrap_or_else(|| guess::matching(&tiles, border.as_deref()));
    if matching == Matching::Halves && assumed.contains(&Setting::Case) {
        // Where case tells the halves apart, it is part of `match`.
        let counts = alphabet::tally(&tiles.tiles, tiles.names.len());
        let notation = Halves {
            names: &tiles.names,
            counts: &counts,
        }
        .notation();
        assumed.retain(|&setting| setting != Setting::Case || notation != Notation::Case);
    }
    let tiles = tiles.size(size).matching(matching).rotate(rotate);
    let puzzle = border.into_iter().fold(tiles, Builder::border).build()?;
    let linked = match link {
        Some(link) if !given.unplace && table.tiles.is_empty() => link.own_placements(),
        Some(link) if !given.unplace => link.placements(&puzzle)?,
        _ => Vec::new(),
    };
    Ok(Reading {
        puzzle: puzzle.with_placements(overlay(linked, &given.placements))?,
        assumed,
        notes: Vec::new(),
        order: given.order,
        case_matters,
        source: Default::default(),
    })
}

/// Spells the labels of the settings as those of the tiles are, and all in lower case if they
/// mix cases to no purpose. Says whether case matters.
fn settle_case(tiles: &mut Builder, given: &mut Settings, assumed: &mut Vec<Setting>) -> bool {
    fn named(given: &mut Settings) -> impl Iterator<Item = &mut String> {
        let pairs = match &mut given.matching {
            Some(Matching::Pairs(pairs)) => &mut pairs[..],
            _ => &mut [],
        };
        let paired = pairs.iter_mut().flat_map(|(one, other)| [one, other]);
        paired.chain(given.border.iter_mut().flatten())
    }
    let mut in_settings = Vec::new();
    for name in named(given) {
        *name = spell(&quoted(name)).into_owned();
        in_settings.push(name.clone());
    }
    let on_tiles = tiles.names.iter().map(|name| &**name);
    if !mixes_case(
        on_tiles
            .clone()
            .chain(in_settings.iter().map(String::as_str)),
    ) {
        return given.case_matters.unwrap_or(false);
    }
    if given.case_matters.is_none() && mixes_case(on_tiles) {
        assumed.push(Setting::Case);
    }
    let matters = given
        .case_matters
        .unwrap_or_else(|| case_matters(tiles, given.matching.as_ref()));
    if !matters {
        *tiles = lowered(tiles);
        named(given).for_each(|name| *name = name.to_lowercase());
    }
    matters
}
