//! Statistics that assume no distribution, since timings have long tails.

/// The chance that an interval holds the true ratio, given enough samples.
const CONFIDENCE: f64 = 0.99;
/// The normal quantile for that chance.
const Z: f64 = 2.576;
/// How far single runs differ on a shared machine. It stands in where samples are too few.
const SINGLE_RUN_NOISE: f64 = 1.3;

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

/// `values` must not be empty, here and below.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let values = sorted(values);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

/// The median distance from the median.
pub fn median_deviation(values: &[f64]) -> f64 {
    let middle = median(values.iter().copied());
    median(values.iter().map(|value| (value - middle).abs()))
}

/// The share by which the slow rates fall short of the fast, without a tenth of them at each end.
pub fn swing(rates: Vec<f64>) -> Option<f64> {
    let rates = sorted(rates);
    let inner = &rates[rates.len() / 10..rates.len() - rates.len() / 10];
    Some(1.0 - inner.first()? / inner.last()?)
}

/// The median of `ratios`, between those that are `trimmed` from either end. `extreme` is the
/// chance that all of them fall below the true ratio, which not even their whole range rules out.
fn interval(ratios: Vec<f64>, trimmed: usize, extreme: f64) -> Ratio {
    Ratio {
        low: ratios[trimmed],
        high: ratios[ratios.len() - 1 - trimmed],
        median: median(ratios),
        confidence: CONFIDENCE.min(1.0 - 2.0 * extreme),
    }
}

/// The median of paired ratios, with the sign test's interval. Under 8 pairs it is their range.
pub fn paired(ratios: &[f64]) -> Ratio {
    let pairs = ratios.len();
    // The chance that at most `below` ratios fall below the true median. In logarithms, since
    // 2^-pairs can be too small for a float.
    let mut log_chance = pairs as f64 * 0.5_f64.ln();
    let extreme = log_chance.exp();
    let mut tail = extreme;
    let mut below = 0;
    loop {
        log_chance += ((pairs - below) as f64 / (below + 1) as f64).ln();
        tail += log_chance.exp();
        if 2.0 * tail > 1.0 - CONFIDENCE {
            return interval(sorted(ratios.iter().copied()), below, extreme);
        }
        below += 1;
    }
}

/// The Hodges–Lehmann ratio of two sets of times, with the Mann–Whitney interval.
pub fn unpaired(base: &[f64], candidate: &[f64]) -> Ratio {
    /// Every sample meets every other, so a huge report is thinned.
    const MOST: usize = 1000;
    let thin = |times: &[f64]| {
        times
            .iter()
            .copied()
            .step_by(times.len().div_ceil(MOST))
            .collect::<Vec<_>>()
    };
    let (base, candidate) = (thin(base), thin(candidate));
    let ratios = sorted(
        base.iter()
            .flat_map(|old| candidate.iter().map(move |new| new / old)),
    );
    let (m, n) = (base.len() as f64, candidate.len() as f64);
    let trimmed = m * n / 2.0 - Z * (m * n * (m + n + 1.0) / 12.0).sqrt() - 0.5;
    // One of all the ways to merge the two sets has the whole candidate first.
    let extreme = (1..=base.len())
        .map(|k| k as f64 / (n + k as f64))
        .product();
    let ratio = interval(ratios, trimmed.max(0.0) as usize, extreme);
    match m.min(n) < 3.0 {
        true => Ratio {
            low: ratio.low / SINGLE_RUN_NOISE,
            high: ratio.high * SINGLE_RUN_NOISE,
            ..ratio
        },
        false => ratio,
    }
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
