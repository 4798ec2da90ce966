//! Saved scores, ranked.

use super::conditions::Conditions;
use super::report::{Report, Saved};
use super::{whole, workload};
use crate::common::failure::{Failure, Outcome};
use crate::common::reports::stored;
use std::path::PathBuf;

/// Reports with their ranks, best first. There is at least one.
pub enum League {
    Points(Vec<(usize, Report)>),
    Whole(Vec<(usize, whole::Report)>),
}

impl League {
    pub fn read(paths: &[PathBuf]) -> Outcome<Self> {
        let (mut points, mut wholes) = (Vec::new(), Vec::new());
        for path in paths {
            let refuse = |cause| Err(Failure::usage(format!("{} {cause}", path.display())));
            match stored::read(path)? {
                Saved::Points(report) if report.ratio.is_some() => points.push(*report),
                Saved::Whole(report) if report.count.is_some() => wholes.push(*report),
                _ => return refuse("was cut short before it had a score to rank"),
            }
            if !points.is_empty() && !wholes.is_empty() {
                return refuse("is of another kind: points do not rank with the times of --size");
            }
        }
        if points.is_empty() {
            return Ok(Self::Whole(whole::ranked(wholes)));
        }
        let score = |report: &Report| report.all_threads.unwrap_or_default();
        points.sort_by(|one, other| score(other).total_cmp(&score(one)));
        Ok(Self::Points((1..).zip(points).collect()))
    }

    /// What must be said wherever these reports are ranked together.
    pub fn warning(&self) -> Option<String> {
        match self {
            Self::Points(league) => {
                let [one, other] = mixed(league.iter().map(|(_, it)| it.workload_version))?;
                Some(format!(
                    "warning: workloads {one} and {other} are mixed, and their points do not compare"
                ))
            }
            Self::Whole(league) => {
                let mut sizes = league.chunk_by(|one, other| one.1.n == other.1.n);
                sizes.find_map(|rivals| {
                    mixed(rivals.iter().map(|(_, it)| (&it.machine.version, &it.steps)))?;
                    Some(format!(
                        "warning: versions of nqueens are mixed at n = {}, and may differ in speed",
                        rivals[0].1.n
                    ))
                })
            }
        }
    }

    /// The warning, or else the unit if it is this release's. Then each report's own warnings.
    pub fn notes(&self) -> Vec<String> {
        let own = |label: &str, conditions: &Conditions| -> Vec<String> {
            conditions.warnings.iter().map(|it| format!("warning: {label}: {it}")).collect()
        };
        let (unit, warnings): (_, Vec<String>) = match self {
            Self::Points(league) => (
                (league[0].1.workload_version == workload::VERSION).then(|| workload::UNIT.into()),
                league.iter().flat_map(|(_, it)| own(&it.label, &it.conditions)).collect(),
            ),
            Self::Whole(league) => {
                (None, league.iter().flat_map(|(_, it)| own(&it.label, &it.conditions)).collect())
            }
        };
        self.warning().or(unit).into_iter().chain(warnings).collect()
    }
}

/// The first value, and the first that differs from it.
fn mixed<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<[T; 2]> {
    let first = values.next()?;
    let other = values.find(|other| *other != first)?;
    Some([first, other])
}
