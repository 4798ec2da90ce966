//! Rough sizes of the work, from the number of queens alone.

use super::half::PICKED_ROWS;

/// Whether `queens` queens can stand on one color at all.
///
/// Measure rows x and columns y from the middle of the board. The sum of (x + y)² + (x − y)² over
/// the queens is 2(Σx² + Σy²). The left side is least when they take the middle diagonals, which
/// lie 2 apart on one color. The right side is greatest when they take the outermost lines.
pub(super) fn can_fit(size: usize, queens: usize) -> bool {
    // Four times Σx² over that many neighboring lines in the middle.
    let spread = |lines: usize| (lines.pow(3) - lines) / 3;
    2 * spread(queens) <= spread(size) - spread(size - queens)
}

/// About how many ways there are to place a half of `queens` queens on one column set: queens!,
/// less the 4 in 3 × `lines` pairs that share a diagonal. In integers, since the plan depends on it.
pub(super) fn group_len(lines: usize, queens: usize) -> usize {
    const ONE: u128 = 1 << 20;
    let orders: u128 = (1..=queens as u128).product();
    let chances = 3 * lines.max(2) as u128;
    let pairs = 0..queens * queens.saturating_sub(1) / 2;
    pairs.fold(ONE * orders, |ways, _| ways * (chances - 4) / chances).div_ceil(ONE) as usize
}

/// Whether so many pairs of halves fit that the dense join is the faster one, as measured. The
/// larger the board, the more the sparse join's tree saves. This never changes a sum.
pub(super) fn is_dense(size: usize, queens: usize) -> bool {
    let most = match size {
        ..=24 => ((size + 3) / 2).min(12),
        _ => (size - 1) / 2,
    };
    queens <= most.min(2 * PICKED_ROWS)
}

/// The relative time to tally a color on one choice of rows and columns.
pub(super) fn of_term(size: usize, queens: usize) -> f64 {
    let group = |queens| group_len(size.div_ceil(2), queens) as f64;
    let pairs = group(queens / 2) * group(queens.div_ceil(2));
    if is_dense(size, queens) { pairs } else { 1.5 * pairs.powf(0.9) }
}
