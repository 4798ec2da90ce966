//! The usual length of a group, by which the plans size their joins.

use super::lines::Parity;

/// About how many placements a half of `queens` queens has on one column set: queens!, times the
/// chance that no two share a diagonal. Each two do with a chance of about 4 in 3 times the lines of
/// one parity. It is in integers, so that all machines agree.
pub fn group_len(size: usize, queens: usize) -> usize {
    const ONE: u128 = 1 << 20;
    let orders: u128 = (1..=queens as u128).product();
    let chances = 3 * Parity::Even.count(size).max(2) as u128;
    let pairs = 0..queens * queens.saturating_sub(1) / 2;
    pairs
        .fold(ONE * orders, |ways, _| ways * (chances - 4) / chances)
        .div_ceil(ONE) as usize
}
