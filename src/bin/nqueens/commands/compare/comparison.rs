//! The result of each case, and of the whole gate. `programs` and `reports` fill it in, and `view`
//! shows it.

use super::change::{Change, Limit, Status, Trend, signed_percent};
use crate::failure::{Failure, Outcome};
use crate::measure::case::Case;
use crate::measure::fault::{Fault, FaultKind};
use crate::show;
use serde::Serialize;

/// Starting a process varies by this much, which on a tiny board is a large share of its time.
const START_NOISE_SECONDS: f64 = 0.002;

pub struct Comparison {
    pub limit: Limit,
    pub results: Vec<CaseResult>,
    /// These have been printed on standard error already.
    pub notes: Vec<String>,
}

impl Comparison {
    pub fn new(limit: Limit) -> Self {
        Self {
            limit,
            results: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn note(&mut self, note: String) {
        show::note(&note);
        self.notes.push(note);
    }

    /// Whether this fault of the base lets a right candidate pass untimed. Other faults, such as a
    /// missing program or a timeout, suggest that the gate was set up wrongly.
    pub fn excuses_base(fault: &Fault) -> bool {
        matches!(fault.kind, FaultKind::WrongAnswer | FaultKind::Crash)
    }

    /// Passes a case in which the candidate is right, and the base has an excused fault.
    pub fn add_uncompared(&mut self, name: &str, base_fault: &Fault) {
        let reason = &base_fault.message;
        let note = format!("speed was not compared for {name}, since the base failed: {reason}");
        show::note(&format!("{note}{}", base_fault.terminal_only));
        self.notes.push(note);
        self.results.push(CaseResult {
            name: name.into(),
            base_fault: Some(reason.clone()),
            ..CaseResult::default()
        });
    }

    pub fn status(&self) -> Status {
        let statuses = self.results.iter().map(|result| result.status);
        statuses.max().unwrap_or_default()
    }

    /// Why each case that does not pass does not.
    pub fn failures(&self) -> Vec<String> {
        let results = self.results.iter();
        results
            .filter_map(|result| result.failure.clone())
            .collect()
    }

    pub fn outcome(&self) -> Outcome {
        let message = self.failures().join("; ");
        match self.status() {
            Status::Pass => Ok(()),
            Status::InDoubt => Err(Failure::incomplete(message)),
            Status::Fail => Err(Failure::check(message)),
        }
    }
}

/// One case, with the keys of its line of JSON.
#[derive(Default, Serialize)]
pub struct CaseResult {
    pub name: String,
    /// It is `None` if either side has a fault, or the candidate lacks the case.
    #[serde(flatten)]
    pub time: Option<Change>,
    /// The change in the whole process, where `time` is what the programs say of themselves.
    pub process: Option<Change>,
    pub steps_ratio: Option<f64>,
    /// Why the case does not pass.
    pub failure: Option<String>,
    /// The fault of the base for which speed was not compared.
    pub base_fault: Option<String>,
    #[serde(skip)]
    pub status: Status,
    #[serde(skip)]
    has_too_many_steps: bool,
}

impl CaseResult {
    pub fn failed(name: &str, failure: String) -> Self {
        Self {
            name: name.into(),
            failure: Some(failure),
            status: Status::Fail,
            ..Self::default()
        }
    }

    /// The result for two cases from saved reports.
    pub fn unpaired(base: &Case, candidate: &Case, limit: Limit) -> Self {
        let time = Change::unpaired(&base.samples, &candidate.samples, limit);
        Self::judged(base, candidate, time, None, limit)
    }

    /// The result for two cases whose runs were made in pairs.
    pub fn paired(base: &Case, candidate: &Case, limit: Limit) -> Self {
        if base.count_samples.is_empty() {
            let time = Change::paired(&base.samples, &candidate.samples, limit);
            return Self::judged(base, candidate, time, None, limit);
        }
        let time = Change::paired(&base.count_samples, &candidate.count_samples, limit);
        let process = process_change(base, candidate, &time, limit);
        Self::judged(base, candidate, time, Some(process), limit)
    }

    fn judged(
        base: &Case,
        candidate: &Case,
        time: Change,
        process: Option<Change>,
        limit: Limit,
    ) -> Self {
        let name = &base.name;
        let steps = base.steps.zip(candidate.steps);
        let mut result = Self {
            name: name.clone(),
            steps_ratio: steps.map(|(old, new)| new.max(1) as f64 / old.max(1) as f64),
            ..Self::default()
        };
        result.keep_worse(time.status(), time.complaint(name));
        // More steps in less time is a fair trade.
        if let Some(ratio) = result.steps_ratio
            && ratio > limit.ratio()
            && time.trend != Trend::Faster
        {
            let complaint = format!("{name} takes more steps: {}", signed_percent(ratio));
            result.keep_worse(Status::Fail, Some(complaint));
            result.has_too_many_steps = true;
        }
        if let Some(process) = &process {
            let subject = format!("{name} as a whole process");
            result.keep_worse(process.status(), process.complaint(&subject));
        }
        Self {
            time: Some(time),
            process,
            ..result
        }
    }

    /// Takes on this status and its reason, if it is worse than the present one.
    fn keep_worse(&mut self, status: Status, failure: Option<String>) {
        if status > self.status {
            self.status = status;
            self.failure = failure;
        }
    }

    /// Whether it fails by a margin that more runs would hardly undo.
    pub fn fails_clearly(&self) -> bool {
        self.has_too_many_steps || self.changes().any(Change::is_clearly_too_slow)
    }

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.time.iter().chain(&self.process)
    }
}

/// The change in the time of the whole process, given the change in its `count`.
///
/// The count's noise would hide a slow start. So in each of the candidate's processes, its own
/// count is replaced by the base's count of that pair, times any change that is sure.
fn process_change(base: &Case, candidate: &Case, count: &Change, limit: Limit) -> Change {
    let is_sure = count.ratio.low > 1.0 || count.ratio.high < 1.0;
    let sure_ratio = if is_sure { count.ratio.median } else { 1.0 };
    let mut adjusted = Vec::new();
    for (pair, process_seconds) in candidate.samples.iter().enumerate() {
        let overhead = process_seconds - candidate.count_samples[pair];
        let seconds = overhead + sure_ratio * base.count_samples[pair];
        // A program may claim a longer count than its process took, and a time must be above 0.
        adjusted.push(seconds.max(1e-9));
    }
    let start_noise_percent = 100.0 * START_NOISE_SECONDS / base.median();
    Change::paired(
        &base.samples,
        &adjusted,
        limit.at_least(start_noise_percent),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The status of the whole process, for a base that takes 2 ms to start.
    fn process_status(base: [f64; 3], candidate: [f64; 3], candidate_start: f64) -> Status {
        let case = |counts: [f64; 3], start: f64| Case {
            samples: counts.map(|count| count + start).repeat(4),
            count_samples: counts.repeat(4),
            ..Case::default()
        };
        let result = CaseResult::paired(
            &case(base, 0.002),
            &case(candidate, candidate_start),
            Limit { percent: 5.0 },
        );
        result.process.unwrap().status()
    }

    #[test]
    fn a_slow_start_shows_through_a_noisy_count() {
        let (base, shuffled) = ([0.06, 0.12, 0.09], [0.12, 0.06, 0.09]);
        assert_eq!(process_status(base, shuffled, 0.012), Status::Fail);
        assert_eq!(process_status(base, shuffled, 0.002), Status::Pass);
    }

    #[test]
    fn a_slow_start_passes_if_a_faster_count_pays_for_it() {
        let status = process_status([0.06, 0.12, 0.09], [0.048, 0.024, 0.036], 0.012);
        assert_eq!(status, Status::Pass);
    }

    #[test]
    fn a_start_that_is_slower_by_a_millisecond_passes() {
        assert_eq!(process_status([0.001; 3], [0.001; 3], 0.003), Status::Pass);
    }
}
