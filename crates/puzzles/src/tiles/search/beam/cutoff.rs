//! Finding, from a sample of the boards, the cutoff that about a given number of moves reach.

use super::moves::{Move, Moves, TIE_BITS, board_of};
use super::page::{Number, Page};
use super::ply::Ply;
use super::propose::{Cutoff, LOWEST, propose};
use super::weights::UNIT;
use crate::cast::narrow;
use crate::tiles::search::rounding::whole;
use crate::tiles::tuning::beam::{GAIN_DEVIATIONS, GAIN_DOUBT, LEAST_STRIDE, SAMPLE};
use crate::{Meter, Stopped};

#[derive(Clone, Copy, Debug)]
pub struct Ranked {
    pub rank: i32,
    pub page: u32,
    pub mv: Move,
}

#[derive(Debug)]
pub struct Sample {
    pub cutoff: Cutoff,
    /// About how many moves reach it.
    pub expected: usize,
    /// All moves that reach it, page by page, if the sample was of all boards.
    pub moves: Option<Vec<Ranked>>,
}

/// The cutoff that about `width` moves of `pages` reach. The moves that fit are tried first, since
/// they set a cutoff that few boards can afford a mismatch for.
pub fn sample<N: Number>(
    ply: &Ply,
    pages: &[Page<N>],
    width: usize,
    moves: &mut Moves,
    meter: &mut Meter,
) -> Result<Sample, Stopped> {
    let boards: usize = pages.iter().map(|page| page.heads.len()).sum();
    let stride = Some(boards.min(width).isqrt() / SAMPLE).filter(|&it| it >= LEAST_STRIDE);
    let wanted = width / stride.unwrap_or(1);
    // At first no move is ruled out, since any gain is taken to be possible.
    let mut cutoff = Cutoff {
        rank: None,
        gain: -LOWEST,
        lookaheads: -LOWEST,
    };
    let (mut best, mut gains, mut lookaheads) = (Vec::new(), Gains::default(), None);
    for tier in &ply.visit.tiers {
        let paid = ply.weights.mismatch * narrow::<i32, _>(tier.missed.len());
        // The stride runs on from each page into the next.
        let mut first = 0;
        for (number, page) in (0..).zip(pages) {
            let boards = (first..page.heads.len()).step_by(stride.unwrap_or(1));
            first = first + boards.len() * stride.unwrap_or(1) - page.heads.len();
            if boards.len() == 0 {
                continue;
            }
            moves.start(boards);
            let proposal = propose(
                ply,
                (tier, &ply.scan.indexes[tier.index]),
                (page, page),
                cutoff,
                moves,
            );
            meter.tick(proposal.steps + 2 * moves.len as u64)?;
            lookaheads = lookaheads.max(proposal.lookaheads);
            for (&mv, &rank) in moves.moves[..moves.len].iter().zip(&moves.scores) {
                // Once there is a cutoff, the moves that reach it are not typical.
                if cutoff.rank.is_none() {
                    gains.add((rank >> TIE_BITS) + paid - page.heads[board_of(mv)].score);
                }
                best.push(Ranked {
                    rank,
                    page: number,
                    mv,
                });
            }
            if best.len() > 2 * wanted {
                cut(&mut best, wanted, &gains, &mut cutoff);
            }
        }
        cut(&mut best, wanted, &gains, &mut cutoff);
    }
    if cutoff.rank.is_some() {
        cutoff.lookaheads = lookaheads.unwrap_or(cutoff.lookaheads);
    }
    let expected = best.len() * stride.unwrap_or(1);
    let moves = stride.is_none().then(|| in_page_order(best));
    Ok(Sample {
        cutoff,
        expected,
        moves,
    })
}

/// The `count` boards with the highest scores, each as its page and its position there.
pub fn best_boards<N>(pages: &[Page<N>], count: usize) -> Vec<(usize, usize)> {
    let (mut best, mut least) = (Vec::new(), i32::MIN);
    for (number, page) in (0..).zip(pages) {
        // The position of a board stands in for a move.
        let ranked = (0..).zip(&page.heads).map(|(mv, head)| Ranked {
            rank: head.score,
            page: number,
            mv,
        });
        best.extend(ranked.filter(|it| it.rank > least));
        if best.len() > 2 * count {
            least = keep_best(&mut best, count).unwrap_or(least);
        }
    }
    keep_best(&mut best, count);
    let best = in_page_order(best).into_iter();
    best.map(|it| (it.page as usize, it.mv as usize)).collect()
}

fn in_page_order(mut moves: Vec<Ranked>) -> Vec<Ranked> {
    moves.sort_by_key(|it| it.page);
    moves
}

/// Keeps the `wanted` best moves, and raises the cutoff to the worst of them.
fn cut(best: &mut Vec<Ranked>, wanted: usize, gains: &Gains, cutoff: &mut Cutoff) {
    if let Some(worst) = keep_best(best, wanted) {
        (cutoff.rank, cutoff.gain) = (Some(worst), gains.high());
    }
}

/// Keeps the `wanted` best, and returns the rank of the worst of those if any were dropped.
fn keep_best(best: &mut Vec<Ranked>, wanted: usize) -> Option<i32> {
    (best.len() > wanted).then(|| {
        // The order is total, so that the outcome does not depend on the method of selection.
        let key = |it: &Ranked| (!it.rank, it.page, it.mv);
        let worst = best.select_nth_unstable_by_key(wanted - 1, key).1.rank;
        best.truncate(wanted);
        worst
    })
}

/// What moves have added to the scores of their boards.
#[derive(Debug, Default)]
struct Gains {
    count: i64,
    sum: i64,
    squares: i64,
}

impl Gains {
    #[inline]
    fn add(&mut self, gain: i32) {
        self.count += 1;
        self.sum += i64::from(gain);
        self.squares += i64::from(gain).pow(2);
    }

    /// A gain that few moves exceed.
    fn high(&self) -> i32 {
        let [count, sum, squares] = [self.count, self.sum, self.squares].map(|it| it as f64);
        let deviation = (squares / count - (sum / count) * (sum / count))
            .max(0.0)
            .sqrt();
        whole(sum / count + GAIN_DEVIATIONS * deviation + GAIN_DOUBT * f64::from(UNIT) / count)
    }
}
