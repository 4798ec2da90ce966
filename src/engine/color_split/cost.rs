//! Rough sizes of the work, and the choices that rest on them. None of this changes a sum.

use super::bound::Bound;
use super::join::Tallying;
use super::lines::Color;
use super::numbering::{Unit, group_len};
use super::ownership::squares_of;
use crate::board::bits;
use crate::engine::Memory;
use crate::position::Open;

/// What the smallest count takes beyond its terms.
pub(super) const START_UP_SECONDS: f64 = 0.005;

/// The faster way to tally a color with so many queens, as measured.
pub(super) fn tallying(size: usize, queens: usize) -> Tallying {
    if 2 * queens >= size + 4 { Tallying::Singly } else { Tallying::InBulk }
}

/// A covering is worth more care the more listed groups it will serve.
pub(super) fn covering_stride(listed_groups: usize) -> f32 {
    if listed_groups < 8000 { 1.0 } else { 0.5 }
}

/// What a position leaves of one color.
#[derive(Clone, Copy)]
struct Thinning {
    placed_queens: usize,
    /// The share of its squares that are open, where the row and the column are free.
    open_share: f64,
}

/// Guesses the time of units.
pub(super) struct Costs {
    size: usize,
    /// For each color.
    thinning: [Thinning; 2],
}

impl Costs {
    pub fn new(open: &Open) -> Self {
        let thinning = [Color::White, Color::Black].map(|color| {
            let in_row = |row| squares_of(color, open, row).count_ones();
            let on_free_columns = |row| (color.columns_of(row) & open.free_columns).count_ones();
            let (free, all) = (|| bits(open.free_rows), 0..open.size());
            let open_squares: u32 = free().map(in_row).sum();
            Thinning {
                placed_queens: (all.map(in_row).sum::<u32>() - open_squares) as usize,
                open_share: f64::from(open_squares)
                    / f64::from(free().map(on_free_columns).sum::<u32>().max(1)),
            }
        });
        Self { size: open.size(), thinning }
    }

    /// About the nanoseconds that a unit takes. The formulas are fits to times on AVX2.
    pub fn of_unit(&self, unit: &Unit) -> f64 {
        let size = self.size;
        let per_term = |color: Color| {
            let Thinning { placed_queens, open_share } = self.thinning[color as usize];
            let queens = color.queens(size, unit.white_queens());
            let free = queens.saturating_sub(placed_queens);
            let group = |queens| group_len(size, queens) as f64 * open_share.powi(queens as i32);
            let group = (group(free / 2) * group(free.div_ceil(2))).sqrt();
            match tallying(size, queens) {
                Tallying::InBulk => 1.0 + 0.012 * group.powf(1.6),
                Tallying::Singly => {
                    (0.19 * 1.3_f64.powi(size as i32 - 20) * group.powf(0.8)).max(0.1)
                }
            }
        };
        let per_term = per_term(Color::White) + per_term(Color::Black);
        unit.term_count() as f64 * per_term * useful_share(size, unit)
    }
}

/// A floor under the time of a position: each choice of a color for its free lines is a term, and
/// about one in n² of those has sets whose sizes agree.
pub(super) fn least_seconds(open: &Open) -> f64 {
    let free_lines = open.free_rows.count_ones() + open.free_columns.count_ones();
    START_UP_SECONDS + 1e-9 * 2_f64.powi(free_lines as i32) / open.size().pow(2) as f64
}

/// About the share of a unit's terms that can count, from a few that lie evenly along
/// its lists. It is never 0, since even an empty unit takes a moment.
fn useful_share(size: usize, unit: &Unit) -> f64 {
    const SAMPLES: usize = 4;
    let bound = Bound::new(size, unit.white_queens());
    let useful = (0..SAMPLES).filter(|sample| {
        let at = |len: usize| len * sample / SAMPLES;
        let pick = |sets: &[u32]| sets[at(sets.len())];
        let odd_rows = unit.odd_rows.clone().nth(at(unit.odd_rows.len())).copied().unwrap_or(0);
        let rows = bound.spread(pick(unit.even_rows), odd_rows);
        bound.allows(rows, bound.spread(pick(unit.even_columns), pick(unit.odd_columns)))
    });
    (useful.count() as f64 / SAMPLES as f64).max(0.01)
}

/// About the most memory that a unit needs.
pub(super) fn memory(size: usize, unit: &Unit) -> Memory {
    /// Groups can be twice as long as `group_len` says, and these allow for that.
    const BYTES_PER_SLICED: usize = 64;
    const BYTES_PER_LISTED: usize = 128;
    let white = unit.white_queens();
    let columns = unit.even_columns.len().max(unit.odd_columns.len());
    let group = |color: Color| group_len(size, color.queens(size, white).div_ceil(2));
    let listed = columns * (group(Color::White) + group(Color::Black));
    let cells = 2 * unit.even_rows.len() * columns * columns;
    Memory {
        per_unit: (unit.even_rows.len() * listed * BYTES_PER_SLICED) as u64,
        per_thread: (listed * BYTES_PER_LISTED + cells * size_of::<u16>()) as u64,
    }
}
