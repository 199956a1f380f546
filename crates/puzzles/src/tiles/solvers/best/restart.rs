//! The part of the best board that a restart fills anew.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::order::CellOrder;
use super::orders::Orders;
use crate::random::Random;
use crate::tiles::model::{Joint, Shape, Topology};
use crate::tiles::tuning::best::{
    LARGEST_RESTART, MOST_CELLS, RESTART_SHARE, RESTART_VIEWS, SMALLEST_RESTART,
};

/// Some cells near the `mismatches`, of which there must be one, in the order to fill them.
pub fn choose(
    board: &Topology,
    mismatches: &[Joint],
    orders: &Orders,
    random: &mut Random,
) -> Vec<usize> {
    let most = (board.cells() * RESTART_SHARE / 100).clamp(1, LARGEST_RESTART);
    let count = random.random_range(SMALLEST_RESTART.min(most)..=most);
    if board.cells() <= MOST_CELLS && random.random() {
        return ending(board, mismatches, count, orders, random);
    }
    let cell = mismatches.choose(random).map_or(0, |joint| joint.cell);
    window(board, cell, count, orders, random)
}

/// The last `count` cells of an order, in a view where they hold many of the mismatches.
fn ending(
    board: &Topology,
    mismatches: &[Joint],
    count: usize,
    orders: &Orders,
    random: &mut Random,
) -> Vec<usize> {
    let order = orders.next(random).order;
    let mut faults = vec![0; board.cells()];
    mismatches.iter().for_each(|joint| faults[joint.cell] += 1);
    let endings = orders
        .views
        .choose_multiple(random, RESTART_VIEWS)
        .map(|&view| {
            let mut cells: Vec<_> = (0..board.cells()).collect();
            CellOrder { view, ..order }.sort(board, &mut cells);
            cells.split_off(cells.len() - count)
        });
    let held = |cells: &Vec<usize>| cells.iter().map(|&cell| faults[cell]).sum::<usize>();
    endings.max_by_key(held).unwrap_or_default()
}

/// About `count` cells in a square of the drawing that has `cell` near its middle, in order.
pub fn window(
    board: &Topology,
    cell: usize,
    count: usize,
    orders: &Orders,
    random: &mut Random,
) -> Vec<usize> {
    let (row, column) = board.position(cell);
    let (rows, columns) = match board.shape() {
        Shape::Square => (count.isqrt(), count.isqrt()),
        Shape::Hexagon => (count.isqrt(), 2 * count.isqrt()),
        Shape::Triangle => (count.div_ceil(2).isqrt(), 2 * count.div_ceil(2).isqrt()),
    };
    let mut around = |at: usize, length: usize, all: usize| {
        let first = at.saturating_sub(random.random_range(length / 4..length - length / 4));
        let first = first.min(all.saturating_sub(length));
        first..first + length
    };
    let size = board.size();
    let (rows, columns) = (
        around(row, rows, size.rows),
        around(column, columns, size.columns),
    );
    let positions = rows.flat_map(|row| columns.clone().map(move |column| (row, column)));
    let cells = positions.filter_map(|(row, column)| board.cell_at(row, column));
    let order = CellOrder {
        view: orders.views[random.random_range(0..orders.views.len())],
        head: 1,
        tail: count.isqrt() / 3,
    };
    let mut cells: Vec<_> = cells.collect();
    order.sort(board, &mut cells);
    cells
}
