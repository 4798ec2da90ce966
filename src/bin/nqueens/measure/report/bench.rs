//! The report of `bench`, which `bench --from` and `compare` read.

use super::conditions::Conditions;
use super::file::{self, Damage};
use super::kind::ReportKind;
use crate::failure::Outcome;
use crate::measure::case::Case;
use crate::measure::home::without_home;
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashSet;
use std::path::Path;

pub struct BenchReport {
    pub conditions: Conditions,
    /// Each case has its own name, and either samples or a fault.
    pub cases: Vec<Case>,
}

impl BenchReport {
    /// Reads a saved report. A wrong count in it is a failed check.
    pub fn read(path: &Path) -> Outcome<Self> {
        let report = file::read(path, ReportKind::Bench, |contents| {
            Self::from_json(&contents.json)
        })?;
        for case in &report.cases {
            if let Some(count) = case.count {
                n_queens::check(case.n, count)?;
            }
        }
        Ok(report)
    }

    /// Each version only added keys, so one reader serves them all.
    fn from_json(json: &Value) -> Result<Self, Damage> {
        let mut cases = Vec::<Case>::deserialize(&json["cases"])?;
        let faults = Option::<Vec<Case>>::deserialize(&json["faults"])?;
        cases.extend(faults.unwrap_or_default());
        let mut names = HashSet::new();
        for case in &mut cases {
            hide_home_folder(case);
            check_case(case)?;
            if !names.insert(case.name.clone()) {
                return Err(format!("it has {} twice", case.name).into());
            }
        }
        let conditions = Conditions::deserialize(json)?;
        Ok(Self { conditions, cases })
    }

    /// The cases that have samples.
    pub fn timed(&self) -> Vec<&Case> {
        self.cases
            .iter()
            .filter(|case| case.fault.is_none())
            .collect()
    }

    /// The cases that have a fault in place of samples.
    pub fn faulty(&self) -> Vec<&Case> {
        self.cases
            .iter()
            .filter(|case| case.fault.is_some())
            .collect()
    }

    /// Whether the report is of `bench --command`, whose cases are whole processes.
    pub fn has_programs(&self) -> bool {
        self.cases.iter().any(|case| case.program.is_some())
    }

    pub fn warnings(&self) -> Vec<String> {
        self.conditions.warnings(None)
    }
}

/// Early versions spell the home folder out, and their names must match those of today.
fn hide_home_folder(case: &mut Case) {
    case.name = without_home(&case.name);
    case.program = case.program.as_deref().map(without_home);
    if let Some(fault) = &mut case.fault {
        fault.message = without_home(&fault.message);
    }
}

fn check_case(case: &Case) -> Result<(), Damage> {
    let name = &case.name;
    let is_timed = case.count.is_some() && !case.samples.is_empty();
    if !is_timed && case.fault.is_none() {
        return Err(format!("{name} has neither a fault, nor a count with samples").into());
    }
    file::check_times(name, case.samples.iter().copied())?;
    file::check_size(name, case.n)?;
    if let Some(threads) = case.threads {
        file::check_threads(name, threads)?;
    }
    Ok(())
}
