//! Statistics that assume no distribution, since timings have long tails. Reports take their medians
//! from here, and `compare` its confidence intervals.
//!
//! No function here takes an empty list of values, except [`swing`].

/// The chance that an interval holds the true ratio, given enough samples.
const CONFIDENCE: f64 = 0.99;
/// The two-sided quantile of the normal distribution for that chance.
const NORMAL_QUANTILE: f64 = 2.576;
/// With fewer runs than this on a side, the samples say nothing of their own noise.
const FEWEST_RUNS_TO_SHOW_NOISE: usize = 3;
/// The factor by which single runs differ on a shared machine. It stands in for that noise.
const SINGLE_RUN_NOISE: f64 = 1.3;
/// The most samples of a side that are compared with all of the other side's.
const MOST_UNPAIRED_SAMPLES: usize = 1000;

/// A ratio of times, with its confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Ratio {
    #[serde(rename = "ratio")]
    pub median: f64,
    #[serde(rename = "ratio_low")]
    pub low: f64,
    #[serde(rename = "ratio_high")]
    pub high: f64,
    /// The chance that the interval holds the true ratio. Few samples cannot reach `CONFIDENCE`.
    pub confidence: f64,
}

fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = sorted(values);
    let lower_middle = values[(values.len() - 1) / 2];
    let upper_middle = values[values.len() / 2];
    lower_middle.midpoint(upper_middle)
}

/// The median absolute deviation (MAD), with no scale factor.
pub fn median_deviation(values: &[f64]) -> f64 {
    let middle = median(values.iter().copied());
    median(values.iter().map(|value| (value - middle).abs()))
}

/// The interdecile range of `rates`, as a share of its upper end. It is `None` if there are none.
pub fn swing(rates: Vec<f64>) -> Option<f64> {
    let rates = sorted(rates);
    let tenth = rates.len() / 10;
    let inner = &rates[tenth..rates.len() - tenth];
    Some(1.0 - inner.first()? / inner.last()?)
}

/// The median of sorted ratios, with the interval that leaves out `trimmed` of them at each end.
///
/// `chance_all_below` is the chance that every one falls below the true ratio. Not even their
/// whole range covers that case or its opposite, which bounds the confidence.
fn interval(sorted_ratios: Vec<f64>, trimmed: usize, chance_all_below: f64) -> Ratio {
    Ratio {
        low: sorted_ratios[trimmed],
        high: sorted_ratios[sorted_ratios.len() - 1 - trimmed],
        median: median(sorted_ratios),
        confidence: CONFIDENCE.min(1.0 - 2.0 * chance_all_below),
    }
}

/// The median of paired ratios, with the sign test's interval. Under 8 pairs that is their range.
pub fn paired(ratios: &[f64]) -> Ratio {
    let pairs = ratios.len();
    interval(
        sorted(ratios.iter().copied()),
        sign_test_critical_value(pairs),
        0.5_f64.powf(pairs as f64),
    )
}

/// How many ratios the sign test's interval leaves out at each end.
///
/// Each ratio falls below the true median with a chance of one half, so their number is binomial.
/// This adds up the binomial's lower tail for as long as both tails fit in what `CONFIDENCE` leaves.
fn sign_test_critical_value(pairs: usize) -> usize {
    // The chance of exactly `below` is kept as a logarithm, since 2^-pairs can underflow.
    let mut log_chance = pairs as f64 * 0.5_f64.ln();
    let mut tail = log_chance.exp();
    let mut below = 0;
    loop {
        log_chance += ((pairs - below) as f64 / (below + 1) as f64).ln();
        tail += log_chance.exp();
        if 2.0 * tail > 1.0 - CONFIDENCE {
            return below;
        }
        below += 1;
    }
}

/// The Hodges–Lehmann ratio of two sets of times, with the Mann–Whitney interval. That ratio is the
/// median of every time of the candidate over every time of the base.
pub fn unpaired(base: &[f64], candidate: &[f64]) -> Ratio {
    let base = thinned(base);
    let candidate = thinned(candidate);
    let mut ratios = Vec::new();
    for old in &base {
        ratios.extend(candidate.iter().map(|new| new / old));
    }
    // Of all the orders of the two sets, just one has the whole candidate first. So this is one
    // over a binomial coefficient.
    let chance_all_below = (1..=base.len())
        .map(|k| k as f64 / (candidate.len() + k) as f64)
        .product();
    let trimmed = mann_whitney_critical_value(base.len(), candidate.len());
    let mut ratio = interval(sorted(ratios), trimmed, chance_all_below);
    if base.len().min(candidate.len()) < FEWEST_RUNS_TO_SHOW_NOISE {
        ratio.low /= SINGLE_RUN_NOISE;
        ratio.high *= SINGLE_RUN_NOISE;
    }
    ratio
}

/// At most `MOST_UNPAIRED_SAMPLES` of the times, evenly spaced.
fn thinned(times: &[f64]) -> Vec<f64> {
    let step = times.len().div_ceil(MOST_UNPAIRED_SAMPLES);
    times.iter().copied().step_by(step).collect()
}

/// How many ratios the Mann–Whitney interval leaves out at each end, by the normal approximation
/// of the statistic U.
fn mann_whitney_critical_value(base_runs: usize, candidate_runs: usize) -> usize {
    let ratios = (base_runs * candidate_runs) as f64;
    let runs = (base_runs + candidate_runs) as f64;
    let mean = ratios / 2.0;
    let standard_deviation = (ratios * (runs + 1.0) / 12.0).sqrt();
    let continuity_correction = 0.5;
    let critical = mean - NORMAL_QUANTILE * standard_deviation - continuity_correction;
    critical.max(0.0) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_to(last: u32) -> Vec<f64> {
        (1..=last).rev().map(f64::from).collect()
    }

    #[test]
    fn the_median_and_its_deviation_ignore_an_outlier() {
        assert_eq!(median([5.0, 1.0, 900.0]), 5.0);
        assert_eq!(median([4.0, 1.0, 2.0, 900.0]), 3.0);
        assert_eq!(
            median_deviation(&[1.0, 1.0, 2.0, 2.0, 4.0, 6.0, 900.0]),
            1.0
        );
    }

    /// The ranks are those of the exact binomial distribution at 99%.
    #[test]
    fn paired_intervals_end_at_the_sign_tests_ranks() {
        for (pairs, rank) in [
            (1, 1),
            (8, 1),
            (11, 1),
            (12, 2),
            (20, 4),
            (100, 37),
            (2000, 942),
        ] {
            let (low, high) = (f64::from(rank), f64::from(pairs + 1 - rank));
            let ratio = paired(&one_to(pairs));
            assert_eq!(
                (ratio.low, ratio.median, ratio.high),
                (low, low.midpoint(high), high)
            );
        }
    }

    /// With 10 samples on each side, the exact test leaves out 16 ratios at each end.
    #[test]
    fn unpaired_intervals_are_no_narrower_than_the_exact_test() {
        let base: Vec<f64> = (0..10).map(|power| 0.5_f64.powi(10 * power)).collect();
        let candidate: Vec<f64> = (0..10).map(|power| 2.0_f64.powi(power)).collect();
        let ratio = unpaired(&base, &candidate);
        assert_eq!((ratio.low.log2(), ratio.high.log2()), (15.0, 84.0));
    }

    #[test]
    fn single_runs_get_a_wide_interval() {
        let wide = Ratio {
            low: 2.0 / 1.3,
            median: 2.0,
            high: 2.6,
            confidence: 0.0,
        };
        assert_eq!(unpaired(&[2.0], &[4.0]), wide);
    }

    #[test]
    fn few_runs_give_less_confidence() {
        for (runs, expected) in [
            (3, 1.0 - 2.0 / 20.0),
            (4, 1.0 - 2.0 / 70.0),
            (5, 0.99),
            (50, 0.99),
        ] {
            let confidence = unpaired(&one_to(runs), &one_to(runs)).confidence;
            assert!(
                (confidence - expected).abs() < 1e-12,
                "{runs}: {confidence}"
            );
        }
    }
}
