//! Judging one case.

use crate::measure::reports::stats::{Ratio, SINGLE_RUN_NOISE};

/// Two copies of one program can differ this much, from where they lie in memory.
const NEGLIGIBLE: f64 = 1.01;
/// Starting a process varies by this much, which on a tiny board is a large share of its time.
const START_NOISE_SECONDS: f64 = 0.002;

/// One case. Each pair is the base, then the candidate.
pub struct Row {
    pub name: String,
    pub size: usize,
    pub counts: [u128; 2],
    /// Only `nqueens` has them.
    pub steps: Option<[u128; 2]>,
    pub time: Time,
    /// The whole process, where `time` is what the programs say of themselves.
    pub process: Option<Time>,
}

#[derive(Clone, Copy)]
pub struct Time {
    /// Midway between the two sides' times.
    pub typical_seconds: f64,
    /// The candidate's time over the base's.
    pub ratio: Ratio,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Faster,
    Slower,
    Unchanged,
    TooNoisy,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::Unchanged => "unchanged",
            Self::TooNoisy => "too noisy to tell",
        }
    }
}

pub fn change(ratio: f64) -> String {
    format!("{:+.1}%", 100.0 * (ratio - 1.0))
}

impl Time {
    /// `limit` is the greatest ratio that passes, here and below.
    pub fn verdict(&self, limit: f64) -> Verdict {
        let Ratio { low, median, high, .. } = self.ratio;
        let bound = limit.max(NEGLIGIBLE);
        if low > 1.0 && median > NEGLIGIBLE {
            Verdict::Slower
        } else if high < 1.0 && median < 1.0 / NEGLIGIBLE {
            Verdict::Faster
        } else if low >= 1.0 / bound && high <= bound {
            Verdict::Unchanged
        } else {
            Verdict::TooNoisy
        }
    }

    /// A typical time of each side. Their own medians would not quite have the ratio that is judged.
    pub fn seconds(&self) -> [f64; 2] {
        let half = self.ratio.median.sqrt();
        [self.typical_seconds / half, self.typical_seconds * half]
    }

    fn slowdown(&self, limit: f64) -> Option<String> {
        let median = self.ratio.median;
        match self.verdict(limit) {
            Verdict::Slower if median > limit => Some(format!("is slower: {}", change(median))),
            // One stray sample among few can widen the interval, and must not hide this much.
            Verdict::TooNoisy if median > limit * SINGLE_RUN_NOISE => {
                Some(format!("seems far slower: {}", change(median)))
            }
            _ => None,
        }
    }
}

impl Row {
    pub fn steps_ratio(&self) -> Option<f64> {
        self.steps.map(|[base, candidate]| candidate.max(1) as f64 / base.max(1) as f64)
    }

    pub fn wrong_count(&self) -> Option<String> {
        let [base, candidate] = self.counts;
        match n_queens::check(self.size, candidate) {
            Err(error) => Some(format!("has a {error}")),
            Ok(()) if base != candidate => {
                Some(format!("counts {candidate}, but the base counts {base}"))
            }
            Ok(()) => None,
        }
    }

    fn more_steps(&self, limit: f64) -> Option<String> {
        // More steps in less time is a fair trade.
        let ratio = self.steps_ratio().filter(|_| self.time.verdict(limit) != Verdict::Faster)?;
        (ratio > limit).then(|| format!("takes more steps: {}", change(ratio)))
    }

    /// Why the count, its time or its steps fail the gate, if they do.
    pub fn count_failure(&self, limit: f64) -> Option<String> {
        self.wrong_count().or_else(|| self.time.slowdown(limit)).or_else(|| self.more_steps(limit))
    }

    pub fn process_failure(&self, limit: f64) -> Option<String> {
        let process = self.process?;
        let [base, candidate] = process.seconds();
        let slowdown =
            process.slowdown(limit).filter(|_| candidate - base > START_NOISE_SECONDS)?;
        Some(format!("as a whole process {slowdown}"))
    }

    /// Why this case fails the gate, if it does.
    pub fn failure(&self, limit: f64) -> Option<String> {
        self.count_failure(limit).or_else(|| self.process_failure(limit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time([low, median, high]: [f64; 3], typical_seconds: f64) -> Time {
        Time { typical_seconds, ratio: Ratio { low, median, high, confidence: 0.99 } }
    }

    fn row(ratio: [f64; 3], steps: u128) -> Row {
        let (name, steps) = ("case".into(), Some([100, steps]));
        Row { name, size: 8, counts: [92; 2], steps, time: time(ratio, 1.0), process: None }
    }

    #[test]
    fn a_slower_process_fails_unless_starting_it_can_explain_that() {
        for (seconds, fails) in [(0.05, true), (0.005, false)] {
            let process = Some(time([1.1, 1.2, 1.3], seconds));
            let row = Row { process, ..row([0.99, 1.0, 1.01], 100) };
            assert_eq!(row.failure(1.05).is_some(), fails, "{seconds}");
        }
    }

    #[test]
    fn only_a_sure_or_gross_slowdown_past_the_limit_fails() {
        for (ratio, verdict, fails) in [
            ([0.99, 1.0, 1.01], Verdict::Unchanged, false),
            ([1.002, 1.005, 1.008], Verdict::Unchanged, false),
            ([0.85, 0.9, 0.95], Verdict::Faster, false),
            ([1.02, 1.03, 1.06], Verdict::Slower, false),
            ([1.04, 1.1, 1.12], Verdict::Slower, true),
            ([0.9, 1.1, 1.3], Verdict::TooNoisy, false),
            ([0.9, 3.0, 3.1], Verdict::TooNoisy, true),
        ] {
            let row = row(ratio, 100);
            assert_eq!(
                (row.time.verdict(1.05), row.failure(1.05).is_some()),
                (verdict, fails),
                "{ratio:?}"
            );
        }
    }

    #[test]
    fn more_steps_fail_unless_the_time_fell() {
        assert!(row([0.9, 1.0, 1.1], 104).failure(1.05).is_none());
        assert!(row([0.9, 1.0, 1.1], 106).failure(1.05).unwrap().contains("steps"));
        assert!(row([0.7, 0.8, 0.9], 150).failure(1.05).is_none());
    }

    #[test]
    fn a_wrong_count_fails_however_fast() {
        for counts in [[92, 91], [91, 92], [91, 91]] {
            assert!(
                Row { counts, ..row([0.4, 0.5, 0.6], 100) }.failure(1.05).unwrap().contains("91")
            );
        }
    }
}
