//! Published counts. They check an answer, and never supply one.

use crate::board::{Board, MAX_SIZE};
use crate::error::{Error, Result};
use Total::{Published, Reported, Unknown};

#[derive(Clone, Copy)]
enum Total {
    Published(u128),
    /// Not yet known: Q(28) by the programs pnqueens and ColorSplit, and Q(29) by pnqueens alone.
    Reported(u128),
    Unknown,
}

/// From n = 0: all solutions, and those that a half turn, and a quarter turn, leaves as they are.
/// OEIS A000170, A032522 and A033148.
const COUNTS: [(Total, u64, u64); MAX_SIZE + 1] = [
    (Published(1), 0, 1),
    (Published(1), 1, 1),
    (Published(0), 0, 0),
    (Published(0), 0, 0),
    (Published(2), 2, 2),
    (Published(10), 2, 2),
    (Published(4), 4, 0),
    (Published(40), 8, 0),
    (Published(92), 4, 0),
    (Published(352), 16, 0),
    (Published(724), 12, 0),
    (Published(2_680), 48, 0),
    (Published(14_200), 80, 8),
    (Published(73_712), 136, 8),
    (Published(365_596), 420, 0),
    (Published(2_279_184), 1_240, 0),
    (Published(14_772_512), 3_000, 64),
    (Published(95_815_104), 8_152, 128),
    (Published(666_090_624), 18_104, 0),
    (Published(4_968_057_848), 44_184, 0),
    (Published(39_029_188_884), 144_620, 480),
    (Published(314_666_222_712), 375_664, 704),
    (Published(2_691_008_701_644), 1_250_692, 0),
    (Published(24_233_937_684_440), 3_581_240, 0),
    (Published(227_514_171_973_736), 11_675_080, 3_328),
    (Published(2_207_893_435_808_352), 34_132_592, 3_264),
    (Published(22_317_699_616_364_044), 115_718_268, 0),
    (Published(234_907_967_154_122_528), 320_403_024, 0),
    (Reported(2_564_269_152_506_723_832), 1_250_901_440, 32_896),
    (Reported(28_898_919_943_828_158_328), 3_600_075_088, 43_776),
    (Unknown, 14_589_438_024, 0),
    (Unknown, 43_266_334_696, 0),
    (Unknown, 181_254_386_312, 406_784),
];

/// An unknown total may be this far off the trend of the others.
const TREND_TOLERANCE: f64 = 0.1;

/// The published total of the empty n×n board, to judge an answer by. There is one up to n = 27.
pub fn published_total(n: usize) -> Option<u128> {
    let &(Published(total), ..) = COUNTS.get(n)? else {
        return None;
    };
    Some(total)
}

/// Each check that a total of `board` can be put to, by name, with the strictest last.
pub(crate) fn checks(board: &Board, count: u128) -> Vec<(&'static str, Result<()>)> {
    let n = board.size();
    let modulo_8 = (
        "total modulo 8, against the symmetric solutions",
        check_modulo_8(n, count),
    );
    let strictest = match COUNTS[n].0 {
        _ if !board.is_empty() => return Vec::new(),
        Published(total) => (
            "total, against the published value",
            compare(n, count, "published", total),
        ),
        Reported(total) => (
            "total, against the reported value",
            compare(n, count, "reported", total),
        ),
        Unknown => (
            "plausibility of the total, against the trend",
            check_trend(n, count),
        ),
    };
    // Below 2, a reflection leaves a solution as it is too.
    if n < 2 {
        vec![strictest]
    } else {
        vec![modulo_8, strictest]
    }
}

/// What those checks leave open, as a sentence.
pub(crate) fn gap(board: &Board) -> Option<&'static str> {
    match COUNTS[board.size()].0 {
        _ if !board.is_empty() => Some("A position has no published total to compare with."),
        Published(_) => None,
        Reported(_) => Some("The value to compare the total with is reported, not known."),
        Unknown => Some("No total is known: the trend is a check of plausibility, no more."),
    }
}

/// Fails with the strictest check that `count` does not pass.
pub(crate) fn check_total(board: &Board, count: u128) -> Result<()> {
    checks(board, count)
        .into_iter()
        .rev()
        .try_for_each(|(_, outcome)| outcome)
}

fn compare(n: usize, count: u128, standing: &str, expected: u128) -> Result<()> {
    if count == expected {
        return Ok(());
    }
    Err(Error::mismatch(format!(
        "wrong count for n = {n}: got {count}, but the {standing} value is {expected}"
    )))
}

fn check_trend(n: usize, count: u128) -> Result<()> {
    let expected = extrapolate(&all_totals(), n);
    if (count as f64 / expected - 1.0).abs() <= TREND_TOLERANCE {
        return Ok(());
    }
    Err(Error::mismatch(format!(
        "implausible count for n = {n}: got {count}, which is more than {}% off the trend of the \
         smaller boards, {expected:.2e}",
        100.0 * TREND_TOLERANCE
    )))
}

/// Published and reported, from n = 0.
fn all_totals() -> Vec<u128> {
    let known = |counts: &(Total, u64, u64)| match counts.0 {
        Published(total) | Reported(total) => Some(total),
        Unknown => None,
    };
    COUNTS.iter().map_while(known).collect()
}

/// The total of a size past `totals`. They grow by a factor that itself rises steadily.
fn extrapolate(totals: &[u128], n: usize) -> f64 {
    let last = totals.len() - 1;
    let factor = |size: usize| totals[size] as f64 / totals[size - 1] as f64;
    // The factor wavers a little with n modulo 4.
    let rise = (factor(last) - factor(last - 4)) / 4.0;
    let factors = (1..=n - last).map(|steps| factor(last) + rise * steps as f64);
    totals[last] as f64 * factors.product::<f64>()
}

/// By Burnside's lemma, total + half_turn + 2 × quarter_turn is 8 times the unique solutions.
fn check_modulo_8(n: usize, count: u128) -> Result<()> {
    let (_, half_turn, quarter_turn) = COUNTS[n];
    let (found, expected) = (count % 8, (half_turn + 2 * quarter_turn).wrapping_neg() % 8);
    if found == expected.into() {
        return Ok(());
    }
    Err(Error::mismatch(format!(
        "wrong count for n = {n}: {count} leaves {found} modulo 8, but the published symmetric \
         solutions call for {expected}"
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_turns_fit_every_total_and_no_neighbor_of_it() {
        for (n, total) in all_totals().into_iter().enumerate().skip(2) {
            let fitting: Vec<u128> = (total..total + 8)
                .filter(|&count| check_modulo_8(n, count).is_ok())
                .collect();
            assert_eq!(fitting, [total], "n = {n}");
        }
    }

    #[test]
    fn the_trend_would_have_foretold_three_sizes_ahead_within_2_percent() {
        let totals = all_totals();
        for n in 25..totals.len() {
            let error = extrapolate(&totals[..n - 2], n) / totals[n] as f64 - 1.0;
            assert!(error.abs() < 0.02, "n = {n}: {error}");
        }
    }
}
