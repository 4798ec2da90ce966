//! Published counts. They check an answer, and never supply one.

use crate::board::{Board, MAX_SIZE};
use crate::error::{Error, Result};

/// OEIS A000170, from n = 0.
const TOTALS: [u64; 28] = [
    1,
    1,
    0,
    0,
    2,
    10,
    4,
    40,
    92,
    352,
    724,
    2_680,
    14_200,
    73_712,
    365_596,
    2_279_184,
    14_772_512,
    95_815_104,
    666_090_624,
    4_968_057_848,
    39_029_188_884,
    314_666_222_712,
    2_691_008_701_644,
    24_233_937_684_440,
    227_514_171_973_736,
    2_207_893_435_808_352,
    22_317_699_616_364_044,
    234_907_967_154_122_528,
];

/// Totals that have been reported, and are not yet known: Q(28) by the programs pnqueens and
/// ColorSplit, and Q(29) by pnqueens alone.
const REPORTED: [(usize, u128); 2] =
    [(28, 2_564_269_152_506_723_832), (29, 28_898_919_943_828_158_328)];

/// A total past those may be this far off their trend.
const TREND_TOLERANCE: f64 = 0.1;

/// The solutions that a half turn, and a quarter turn, leaves as they are. OEIS A032522 and A033148,
/// from n = 0.
const TURNS: [(u64, u64); MAX_SIZE + 1] = [
    (0, 1),
    (1, 1),
    (0, 0),
    (0, 0),
    (2, 2),
    (2, 2),
    (4, 0),
    (8, 0),
    (4, 0),
    (16, 0),
    (12, 0),
    (48, 0),
    (80, 8),
    (136, 8),
    (420, 0),
    (1_240, 0),
    (3_000, 64),
    (8_152, 128),
    (18_104, 0),
    (44_184, 0),
    (144_620, 480),
    (375_664, 704),
    (1_250_692, 0),
    (3_581_240, 0),
    (11_675_080, 3_328),
    (34_132_592, 3_264),
    (115_718_268, 0),
    (320_403_024, 0),
    (1_250_901_440, 32_896),
    (3_600_075_088, 43_776),
    (14_589_438_024, 0),
    (43_266_334_696, 0),
    (181_254_386_312, 406_784),
];

/// The published total of the empty n×n board, to judge an answer by. There is one up to n = 27.
pub fn published_total(n: usize) -> Option<u128> {
    TOTALS.get(n).map(|&total| total.into())
}

/// Each check that a total of `board` can be put to, by name, with the strictest last.
pub(crate) fn checks(board: &Board, count: u128) -> Vec<(&'static str, Result<()>)> {
    let n = board.size();
    let mut checks = Vec::new();
    if !board.is_empty() {
        return checks;
    }
    // Below that, a reflection leaves a solution as it is too.
    if n >= 2 {
        checks.push(("total modulo 8, against the symmetric solutions", check_modulo_8(n, count)));
    }
    if n >= TOTALS.len() + REPORTED.len() {
        checks.push(("plausibility of the total, against the trend", check_trend(n, count)));
    }
    if let Some(&published) = TOTALS.get(n) {
        let outcome = compare(n, count, "published", published.into());
        checks.push(("total, against the published value", outcome));
    }
    if let Some(&(_, reported)) = REPORTED.iter().find(|&&(size, _)| size == n) {
        checks.push(("total, against the reported value", compare(n, count, "reported", reported)));
    }
    checks
}

/// What those checks leave open, as a sentence.
pub(crate) fn gap(board: &Board) -> Option<&'static str> {
    match board.size() {
        _ if !board.is_empty() => Some("A position has no published total to compare with."),
        n if n < TOTALS.len() => None,
        n if n < TOTALS.len() + REPORTED.len() => {
            Some("The value to compare the total with is reported, not known.")
        }
        _ => Some(
            "No total is known for this size. The trend is a check of plausibility, no more, and \
             one wrong total in 8 passes the test modulo 8.",
        ),
    }
}

/// Fails with the strictest check that `count` does not pass.
pub(crate) fn check_total(board: &Board, count: u128) -> Result<()> {
    checks(board, count).into_iter().rev().try_for_each(|(_, outcome)| outcome)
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
fn all_totals() -> Vec<f64> {
    let reported = REPORTED.iter().map(|&(_, total)| total as f64);
    TOTALS.iter().map(|&total| total as f64).chain(reported).collect()
}

/// The total of a size past `totals`. They grow by a factor that itself rises steadily.
fn extrapolate(totals: &[f64], n: usize) -> f64 {
    let last = totals.len() - 1;
    let factor = |size: usize| totals[size] / totals[size - 1];
    let rise = (factor(last) - factor(last - 2)) / 2.0;
    let factors = (1..=n - last).map(|steps| factor(last) + rise * steps as f64);
    totals[last] * factors.product::<f64>()
}

/// By Burnside's lemma, total + half_turn + 2 × quarter_turn is 8 times the unique solutions.
fn check_modulo_8(n: usize, count: u128) -> Result<()> {
    let (half_turn, quarter_turn) = TURNS[n];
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
        let published = TOTALS.into_iter().map(u128::from).enumerate();
        for (n, total) in published.chain(REPORTED).skip(2) {
            let fitting: Vec<u128> =
                (total..total + 8).filter(|&count| check_modulo_8(n, count).is_ok()).collect();
            assert_eq!(fitting, [total], "n = {n}");
        }
    }

    #[test]
    fn the_trend_would_have_foretold_three_sizes_ahead_within_4_percent() {
        let totals = all_totals();
        for n in 25..totals.len() {
            let error = extrapolate(&totals[..n - 2], n) / totals[n] - 1.0;
            assert!(error.abs() < 0.04, "n = {n}: {error}");
        }
    }
}
