//! Judging the cases. Each pair is the base, then the candidate.

use crate::failure::{Failure, Outcome};
use crate::measure::case::Case;
use crate::measure::stats::{self, Ratio};
use crate::show;
use serde::Serialize;

/// The exit code for a slowdown that noise leaves in doubt.
pub const IN_DOUBT: u8 = 3;
/// Two copies of one program can differ this much, from where they lie in memory.
const NEGLIGIBLE: f64 = 1.01;
/// Starting a process varies by this much, which on a tiny board is a large share of its time.
const START_NOISE_SECONDS: f64 = 0.002;

pub struct Comparison {
    /// In percent.
    pub max_slowdown: f64,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
}

/// One case. It has no time if it has a fault, or is lost.
#[derive(Default, Serialize)]
pub struct Row {
    pub name: String,
    #[serde(flatten)]
    pub time: Option<Change>,
    /// The whole process, where `time` is what the programs say of themselves.
    pub process: Option<Change>,
    pub steps_ratio: Option<f64>,
    pub failure: Option<String>,
    /// The exit code that it calls for.
    #[serde(skip)]
    pub code: u8,
}

#[derive(Serialize)]
pub struct Change {
    /// Typical times that have the ratio. The sides' own medians would not quite.
    pub base_seconds: f64,
    pub candidate_seconds: f64,
    #[serde(flatten)]
    pub ratio: Ratio,
    pub verdict: &'static str,
    #[serde(skip)]
    pub code: u8,
}

pub fn percent(ratio: f64) -> String {
    format!("{:+.1}%", 100.0 * (ratio - 1.0))
}

impl Row {
    pub fn failed(name: &str, failure: String) -> Self {
        Self {
            name: name.into(),
            failure: Some(failure),
            code: 1,
            ..Self::default()
        }
    }
}

impl Comparison {
    pub fn new(max_slowdown: f64) -> Self {
        Self {
            max_slowdown,
            rows: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn note(&mut self, note: String) {
        show::note(&note);
        self.notes.push(note);
    }

    /// A sure failure outweighs a doubt.
    pub fn outcome(&self) -> Outcome {
        let code = self
            .rows
            .iter()
            .map(|row| row.code)
            .filter(|&code| code != 0)
            .min();
        let told: Vec<&str> = self
            .rows
            .iter()
            .filter_map(|row| row.failure.as_deref())
            .collect();
        code.map_or(Ok(()), |code| {
            Err(Failure {
                code,
                message: told.join("; "),
            })
        })
    }

    /// The greatest ratio that passes.
    fn limit(&self) -> f64 {
        1.0 + self.max_slowdown / 100.0
    }

    pub fn unpaired(&self, cases @ [base, candidate]: [&Case; 2]) -> Row {
        let ratio = stats::unpaired(&base.samples, &candidate.samples);
        self.row(
            cases,
            self.change(ratio, (base.median() * candidate.median()).sqrt()),
            None,
        )
    }

    pub fn paired(&self, cases @ [base, candidate]: [&Case; 2]) -> Row {
        let change = |old: &[f64], new: &[f64]| {
            let pairs = || old.iter().zip(new);
            let ratios: Vec<f64> = pairs().map(|(old, new)| new / old).collect();
            self.change(
                stats::paired(&ratios),
                stats::median(pairs().map(|(a, b)| (a * b).sqrt())),
            )
        };
        if base.count_samples.is_empty() {
            return self.row(cases, change(&base.samples, &candidate.samples), None);
        }
        // The count's noise would hide a slow start. So in each whole process, the candidate's count
        // is replaced by the base's, times any sure change.
        let time = change(&base.count_samples, &candidate.count_samples);
        let Ratio {
            low, median, high, ..
        } = time.ratio;
        let sure = if (low..=high).contains(&1.0) {
            1.0
        } else {
            median
        };
        let counts = base.count_samples.iter().zip(&candidate.count_samples);
        let steadied = counts
            .zip(&candidate.samples)
            .map(|((old, new), all)| all - new + sure * old);
        let mut process = change(
            &base.samples,
            &steadied.map(|it| it.max(1e-9)).collect::<Vec<_>>(),
        );
        if process.candidate_seconds - process.base_seconds <= START_NOISE_SECONDS {
            process.code = 0;
        }
        self.row(cases, time, Some(process))
    }

    fn change(&self, ratio: Ratio, typical_seconds: f64) -> Change {
        let (
            Ratio {
                low, median, high, ..
            },
            bound,
        ) = (ratio, self.limit().max(NEGLIGIBLE));
        let (verdict, code) = if low > 1.0 && median > NEGLIGIBLE {
            ("slower", u8::from(median > bound))
        } else if high < 1.0 && median < 1.0 / NEGLIGIBLE {
            ("faster", 0)
        } else if low >= 1.0 / bound && high <= bound {
            ("unchanged", 0)
        } else {
            (
                "too noisy to tell",
                if median > bound { IN_DOUBT } else { 0 },
            )
        };
        let [base_seconds, candidate_seconds] =
            [-0.5, 0.5].map(|it| typical_seconds * median.powf(it));
        Change {
            base_seconds,
            candidate_seconds,
            ratio,
            verdict,
            code,
        }
    }

    fn row(&self, [base, candidate]: [&Case; 2], time: Change, process: Option<Change>) -> Row {
        let name = base.name.clone();
        let steps = base.steps.zip(candidate.steps);
        let steps_ratio = steps.map(|(old, new)| new.max(1) as f64 / old.max(1) as f64);
        let slowdown =
            |change: &Change, what: &str| match (change.code, percent(change.ratio.median)) {
                (0, _) => None,
                (IN_DOUBT, by) => Some((
                    IN_DOUBT,
                    format!("{what} seems slower, by {by}, but noise leaves doubt"),
                )),
                (code, by) => Some((code, format!("{what} is slower: {by}"))),
            };
        // More steps in less time is a fair trade.
        let more_steps = steps_ratio.filter(|&it| it > self.limit() && time.verdict != "faster");
        let failures = [
            slowdown(&time, &name),
            more_steps.map(|ratio| (1, format!("{name} takes more steps: {}", percent(ratio)))),
            process
                .as_ref()
                .and_then(|it| slowdown(it, &format!("{name} as a whole process"))),
        ];
        let (code, failure) = failures.into_iter().flatten().min_by_key(|it| it.0).unzip();
        let (time, code) = (Some(time), code.unwrap_or(0));
        Row {
            name,
            time,
            process,
            steps_ratio,
            failure,
            code,
        }
    }
}

#[test]
fn a_slow_start_shows_through_a_noisy_count_unless_it_is_tiny_or_paid_for() {
    let case = |counts: [f64; 3], start: f64| Case {
        samples: counts.map(|count| count + start).repeat(4),
        count_samples: counts.repeat(4),
        ..Case::default()
    };
    for (base, candidate, code) in [
        ([0.06, 0.12, 0.09], case([0.12, 0.06, 0.09], 0.012), 1),
        ([0.06, 0.12, 0.09], case([0.12, 0.06, 0.09], 0.002), 0),
        ([0.06, 0.12, 0.09], case([0.048, 0.024, 0.036], 0.012), 0),
        ([0.001; 3], case([0.001; 3], 0.003), 0),
    ] {
        assert_eq!(
            Comparison::new(5.0)
                .paired([&case(base, 0.002), &candidate])
                .code,
            code
        );
    }
}
