//! Judging one change in time against the limit. `comparison` does that for each case.

use crate::measure::stats::{self, Ratio};
use serde::Serialize;

/// Two copies of one program can differ by this many percent, from where they lie in memory.
const NEGLIGIBLE_PERCENT: f64 = 1.0;

/// The greatest slowdown that passes.
#[derive(Clone, Copy)]
pub struct Limit {
    pub percent: f64,
}

impl Limit {
    /// The limit as a ratio of the candidate's time to the base's.
    pub fn ratio(self) -> f64 {
        1.0 + self.percent / 100.0
    }

    pub fn at_least(self, percent: f64) -> Self {
        Self {
            percent: self.percent.max(percent),
        }
    }

    fn doubled(self) -> Self {
        Self {
            percent: 2.0 * self.percent,
        }
    }
}

/// What a result means for the gate. The greatest of all results decides the exit code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Pass,
    InDoubt,
    Fail,
}

/// What the confidence interval says of the candidate.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Trend {
    Slower,
    Faster,
    Unchanged,
    #[serde(rename = "too noisy to tell")]
    #[strum(serialize = "too noisy to tell")]
    TooNoisy,
}

/// How the candidate's time differs from the base's.
#[derive(Serialize)]
pub struct Change {
    /// A typical time of the base. This and the candidate's have exactly the median ratio, which
    /// the two sides' own medians would not.
    pub base_seconds: f64,
    pub candidate_seconds: f64,
    #[serde(flatten)]
    pub ratio: Ratio,
    #[serde(rename = "verdict")]
    pub trend: Trend,
    #[serde(skip)]
    limit: Limit,
}

impl Change {
    /// The change between runs that were made in pairs.
    pub fn paired(base: &[f64], candidate: &[f64], limit: Limit) -> Self {
        let pairs = || base.iter().zip(candidate);
        let ratios: Vec<f64> = pairs().map(|(old, new)| new / old).collect();
        let geometric_means = pairs().map(|(old, new)| (old * new).sqrt());
        Self::new(
            stats::paired(&ratios),
            stats::median(geometric_means),
            limit,
        )
    }

    /// The change between runs that were made at different times.
    pub fn unpaired(base: &[f64], candidate: &[f64], limit: Limit) -> Self {
        let median = |times: &[f64]| stats::median(times.iter().copied());
        let geometric_mean = (median(base) * median(candidate)).sqrt();
        Self::new(stats::unpaired(base, candidate), geometric_mean, limit)
    }

    /// `middle_seconds` is the geometric mean of the two sides' typical times.
    fn new(ratio: Ratio, middle_seconds: f64, limit: Limit) -> Self {
        let limit = limit.at_least(NEGLIGIBLE_PERCENT);
        Self {
            base_seconds: middle_seconds / ratio.median.sqrt(),
            candidate_seconds: middle_seconds * ratio.median.sqrt(),
            ratio,
            trend: trend(ratio, limit),
            limit,
        }
    }

    pub fn status(&self) -> Status {
        if self.seems_too_slow() && self.trend == Trend::Slower {
            Status::Fail
        } else if self.seems_too_slow() || self.ratio.high > self.limit.doubled().ratio() {
            Status::InDoubt
        } else {
            Status::Pass
        }
    }

    /// Why this change does not pass, as a sentence about `subject`.
    pub fn complaint(&self, subject: &str) -> Option<String> {
        let median = signed_percent(self.ratio.median);
        let worst = signed_percent(self.ratio.high);
        match self.status() {
            Status::Pass => None,
            Status::Fail => Some(format!("{subject} is slower: {median}")),
            Status::InDoubt if self.seems_too_slow() => Some(format!(
                "{subject} seems slower, by {median}, but noise leaves doubt"
            )),
            Status::InDoubt => Some(format!(
                "{subject} is too noisy to rule out a change of {worst}"
            )),
        }
    }

    /// The ratio at the top of the interval, if that is past the limit.
    pub fn worst_ratio_past_limit(&self) -> Option<f64> {
        (self.ratio.high > self.limit.ratio()).then_some(self.ratio.high)
    }

    /// Whether the whole interval is past the limit.
    pub fn is_clearly_too_slow(&self) -> bool {
        self.ratio.low > self.limit.ratio()
    }

    fn seems_too_slow(&self) -> bool {
        self.ratio.median > self.limit.ratio()
    }
}

fn trend(ratio: Ratio, limit: Limit) -> Trend {
    let negligible = 1.0 + NEGLIGIBLE_PERCENT / 100.0;
    if ratio.low > 1.0 && ratio.median > negligible {
        Trend::Slower
    } else if ratio.high < 1.0 && ratio.median < 1.0 / negligible {
        Trend::Faster
    } else if ratio.low >= 1.0 / limit.ratio() && ratio.high <= limit.ratio() {
        Trend::Unchanged
    } else {
        Trend::TooNoisy
    }
}

/// A ratio as a change, such as `+5.0%` for 1.05.
pub fn signed_percent(ratio: f64) -> String {
    format!("{:+.1}%", 100.0 * (ratio - 1.0))
}
