//! Rough sizes of the work, and the choices that rest on them. None of this changes a sum.

use super::bound::Bound;
use super::join::Tallying;
use super::lines::Color;
use super::numbering::{Unit, group_len};
use crate::engine::Memory;

/// The faster way to tally a color with so many queens, as measured.
pub(super) fn tallying(size: usize, queens: usize) -> Tallying {
    if 2 * queens >= size + 4 { Tallying::Singly } else { Tallying::InBulk }
}

/// A covering is worth more care the more listed groups it will serve.
pub(super) fn covering_stride(listed_groups: usize) -> f32 {
    if listed_groups < 8000 { 1.0 } else { 0.5 }
}

/// About the nanoseconds that a unit takes. The formulas are fits to times on AVX2.
pub(super) fn of_unit(size: usize, unit: &Unit) -> f64 {
    let white = unit.white_queens();
    let per_term = |queens: usize| {
        let group = |queens| group_len(size, queens) as f64;
        let group = (group(queens / 2) * group(queens.div_ceil(2))).sqrt();
        match tallying(size, queens) {
            Tallying::InBulk => 1.0 + 0.012 * group.powf(1.6),
            Tallying::Singly => 0.19 * 1.3_f64.powi(size as i32 - 20) * group.powf(0.8),
        }
    };
    unit.term_count() as f64 * (per_term(white) + per_term(size - white)) * useful_share(size, unit)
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
