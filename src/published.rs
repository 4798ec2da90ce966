//! Published counts of empty boards, and the checks of a total against them. Every count, merge and
//! audit ends with these checks. The numbers check an answer, and never supply one.

use crate::board::{Board, MAX_SIZE};
use crate::error::{Error, Result};
use Total::{Published, Reported, Unknown};

/// What is known of the number of all solutions of one size.
#[derive(Clone, Copy)]
enum Total {
    Published(u128),
    /// A value that is not established yet. Q(28) is from the programs pnqueens and ColorSplit, and
    /// Q(29) from pnqueens alone.
    Reported(u128),
    Unknown,
}

/// The counts of one size.
#[derive(Clone, Copy)]
struct KnownCounts {
    /// All solutions: OEIS A000170.
    total: Total,
    /// The solutions that a half turn leaves as they are: OEIS A032522.
    half_turn: u64,
    /// The solutions that a quarter turn leaves as they are: OEIS A033148.
    quarter_turn: u64,
}

const fn counts(total: Total, half_turn: u64, quarter_turn: u64) -> KnownCounts {
    KnownCounts {
        total,
        half_turn,
        quarter_turn,
    }
}

/// The counts of each size, from n = 0.
const COUNTS: [KnownCounts; MAX_SIZE + 1] = [
    counts(Published(1), 0, 1),
    counts(Published(1), 1, 1),
    counts(Published(0), 0, 0),
    counts(Published(0), 0, 0),
    counts(Published(2), 2, 2),
    counts(Published(10), 2, 2),
    counts(Published(4), 4, 0),
    counts(Published(40), 8, 0),
    counts(Published(92), 4, 0),
    counts(Published(352), 16, 0),
    counts(Published(724), 12, 0),
    counts(Published(2_680), 48, 0),
    counts(Published(14_200), 80, 8),
    counts(Published(73_712), 136, 8),
    counts(Published(365_596), 420, 0),
    counts(Published(2_279_184), 1_240, 0),
    counts(Published(14_772_512), 3_000, 64),
    counts(Published(95_815_104), 8_152, 128),
    counts(Published(666_090_624), 18_104, 0),
    counts(Published(4_968_057_848), 44_184, 0),
    counts(Published(39_029_188_884), 144_620, 480),
    counts(Published(314_666_222_712), 375_664, 704),
    counts(Published(2_691_008_701_644), 1_250_692, 0),
    counts(Published(24_233_937_684_440), 3_581_240, 0),
    counts(Published(227_514_171_973_736), 11_675_080, 3_328),
    counts(Published(2_207_893_435_808_352), 34_132_592, 3_264),
    counts(Published(22_317_699_616_364_044), 115_718_268, 0),
    counts(Published(234_907_967_154_122_528), 320_403_024, 0),
    counts(Reported(2_564_269_152_506_723_832), 1_250_901_440, 32_896),
    counts(Reported(28_898_919_943_828_158_328), 3_600_075_088, 43_776),
    counts(Unknown, 14_589_438_024, 0),
    counts(Unknown, 43_266_334_696, 0),
    counts(Unknown, 181_254_386_312, 406_784),
];

/// An unknown total may be this far off the trend of the others.
const TREND_TOLERANCE: f64 = 0.1;

/// The published total of the empty n×n board, to judge an answer by. There is one up to n = 27.
pub fn published_total(n: usize) -> Option<u128> {
    match COUNTS.get(n)?.total {
        Published(total) => Some(total),
        Reported(_) | Unknown => None,
    }
}

/// One check of a total.
pub(crate) struct TotalCheck {
    /// What an audit's record calls it.
    pub name: &'static str,
    pub outcome: Result<()>,
}

/// Each check that a total of `board` can be put to, with the strictest last. A position has none.
pub(crate) fn checks(board: &Board, count: u128) -> Vec<TotalCheck> {
    let mut checks = Vec::new();
    if !board.is_empty() {
        return checks;
    }
    let n = board.size();
    // Below n = 2 a reflection leaves a solution as it is too, so the rule modulo 8 does not hold.
    if n >= 2 {
        checks.push(TotalCheck {
            name: "total modulo 8, against the symmetric solutions",
            outcome: check_modulo_8(n, count),
        });
    }
    checks.push(match COUNTS[n].total {
        Published(total) => TotalCheck {
            name: "total, against the published value",
            outcome: compare(n, count, "published", total),
        },
        Reported(total) => TotalCheck {
            name: "total, against the reported value",
            outcome: compare(n, count, "reported", total),
        },
        Unknown => TotalCheck {
            name: "plausibility of the total, against the trend",
            outcome: check_trend(n, count),
        },
    });
    checks
}

/// What those checks leave open, as a sentence.
pub(crate) fn gap(board: &Board) -> Option<&'static str> {
    if !board.is_empty() {
        return Some("A position has no published total to compare with.");
    }
    match COUNTS[board.size()].total {
        Published(_) => None,
        Reported(_) => Some("The value to compare the total with is reported, not known."),
        Unknown => Some("No total is known: the trend is a check of plausibility, no more."),
    }
}

/// Fails with the strictest check that `count` does not pass.
pub(crate) fn check_total(board: &Board, count: u128) -> Result<()> {
    for check in checks(board, count).into_iter().rev() {
        check.outcome?;
    }
    Ok(())
}

fn compare(n: usize, count: u128, status: &str, expected: u128) -> Result<()> {
    if count == expected {
        return Ok(());
    }
    Err(Error::mismatch(format!(
        "wrong count for n = {n}: got {count}, but the {status} value is {expected}"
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

/// The published and the reported totals, from n = 0.
fn all_totals() -> Vec<u128> {
    let known = |counts: &KnownCounts| match counts.total {
        Published(total) | Reported(total) => Some(total),
        Unknown => None,
    };
    COUNTS.iter().map_while(known).collect()
}

/// Estimates the total of a size past `totals`. The totals grow by a factor that itself rises steadily.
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
    let symmetric = COUNTS[n].half_turn + 2 * COUNTS[n].quarter_turn;
    let expected = (8 - symmetric % 8) % 8;
    let found = count % 8;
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
