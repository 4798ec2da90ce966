//! Judging one case.

use crate::common::output::json::Object;
use crate::common::output::span::span;
use crate::common::reports::stats::{Ratio, SINGLE_RUN_NOISE};
use serde_json::json;

/// Two copies of one program can differ this much, from where they lie in memory.
const NEGLIGIBLE: f64 = 1.01;

/// One case. Each pair is the base, then the candidate.
pub struct Row {
    pub name: String,
    pub size: usize,
    /// Midway between the two sides' times.
    pub typical_seconds: f64,
    pub counts: [u128; 2],
    pub steps: [u128; 2],
    /// The candidate's time over the base's.
    pub ratio: Ratio,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Faster,
    Slower,
    Unchanged,
    TooNoisy,
}

impl Verdict {
    fn name(self) -> &'static str {
        match self {
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::Unchanged => "unchanged",
            Self::TooNoisy => "too noisy to tell",
        }
    }
}

fn change(ratio: f64) -> String {
    format!("{:+.1}%", 100.0 * (ratio - 1.0))
}

impl Row {
    pub const HEADER: [&str; 7] =
        ["case", "base", "candidate", "change", "99% interval", "steps", "verdict"];

    /// `limit` is the greatest ratio that passes, here and below.
    fn verdict(&self, limit: f64) -> Verdict {
        let Ratio { low, median, high } = self.ratio;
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

    pub fn is_too_noisy(&self, limit: f64) -> bool {
        self.verdict(limit) == Verdict::TooNoisy
    }

    /// A typical time of each side. Their own medians would not quite have the ratio that is judged.
    fn seconds(&self) -> [f64; 2] {
        let half = self.ratio.median.sqrt();
        [self.typical_seconds / half, self.typical_seconds * half]
    }

    fn steps_ratio(&self) -> f64 {
        self.steps[1].max(1) as f64 / self.steps[0].max(1) as f64
    }

    fn wrong_count(&self) -> Option<String> {
        let [base, candidate] = self.counts;
        match n_queens::check(self.size, candidate) {
            Err(error) => Some(format!("has a {error}")),
            Ok(()) if base != candidate => {
                Some(format!("counts {candidate}, but the base counts {base}"))
            }
            Ok(()) => None,
        }
    }

    /// Why this case fails the gate, if it does.
    pub fn failure(&self, limit: f64) -> Option<String> {
        self.wrong_count().or_else(|| match self.verdict(limit) {
            Verdict::Slower if self.ratio.median > limit => {
                Some(format!("is slower: {}", change(self.ratio.median)))
            }
            // One stray sample among few can widen the interval, and must not hide this much.
            Verdict::TooNoisy if self.ratio.median > limit * SINGLE_RUN_NOISE => {
                Some(format!("seems far slower: {}", change(self.ratio.median)))
            }
            // More steps in less time is a fair trade.
            Verdict::Faster => None,
            _ => (self.steps_ratio() > limit)
                .then(|| format!("takes more steps: {}", change(self.steps_ratio()))),
        })
    }

    pub fn cells(&self, limit: f64) -> Vec<String> {
        let verdict =
            if self.wrong_count().is_some() { "wrong count" } else { self.verdict(limit).name() };
        vec![
            self.name.clone(),
            span(self.seconds()[0]),
            span(self.seconds()[1]),
            change(self.ratio.median),
            format!("{} to {}", change(self.ratio.low), change(self.ratio.high)),
            if self.steps[0] == self.steps[1] { "same".into() } else { change(self.steps_ratio()) },
            if self.failure(limit).is_some() {
                format!("FAILS, {verdict}")
            } else {
                verdict.into()
            },
        ]
    }

    pub fn json(&self, limit: f64) -> Object<&'static str> {
        Object(vec![
            ("name", json!(self.name)),
            ("base_seconds", json!(self.seconds()[0])),
            ("candidate_seconds", json!(self.seconds()[1])),
            ("ratio", json!(self.ratio.median)),
            ("ratio_low", json!(self.ratio.low)),
            ("ratio_high", json!(self.ratio.high)),
            ("steps_ratio", json!(self.steps_ratio())),
            ("verdict", json!(self.verdict(limit).name())),
            ("failure", json!(self.failure(limit))),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row([low, median, high]: [f64; 3], steps: u128) -> Row {
        let ratio = Ratio { low, median, high };
        Row {
            name: "case".into(),
            size: 8,
            typical_seconds: 1.0,
            counts: [92; 2],
            steps: [100, steps],
            ratio,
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
                (row.verdict(1.05), row.failure(1.05).is_some()),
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
