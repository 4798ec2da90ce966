//! Comparing two saved reports. Their runs were not paired, so a machine's drift counts as change.

use super::verdict::{Comparison, Row};
use crate::failure::{Failure, Outcome};
use crate::measure::fault::Kind;
use crate::measure::report::BenchReport;
use std::path::Path;

pub fn compare(paths: [&Path; 2], require_all: bool, comparison: &mut Comparison) -> Outcome {
    let [base, candidate] = paths.map(BenchReport::read);
    let (base, candidate) = (base?, candidate?);
    let timed = base.timed();
    for new in &candidate.cases {
        let name = &new.name;
        match (timed.iter().find(|old| old.name == *name), &new.fault) {
            (Some(old), None) => comparison.rows.push(comparison.unpaired([old, new])),
            (old, Some(fault)) if old.is_some() || fault.kind == Kind::WrongAnswer => {
                comparison
                    .rows
                    .push(Row::failed(name, fault.message.clone()));
            }
            _ => comparison.note(format!(
                "{name} is left out, since the base has no time for it"
            )),
        }
    }
    for old in timed
        .iter()
        .filter(|old| candidate.cases.iter().all(|new| new.name != old.name))
    {
        let loss = format!("the candidate lacks {}", old.name);
        match require_all {
            true => comparison.rows.push(Row::failed(&old.name, loss)),
            false => comparison.note(loss),
        }
    }
    if comparison.rows.is_empty() {
        return Err(Failure::usage(
            "the reports have no case in common: bench the same sizes, engines, kernels and threads, or rank different machines by `nqueens score`",
        ));
    }
    for (side, report) in [("base", &base), ("candidate", &candidate)] {
        for warning in report.warnings() {
            comparison.note(format!("warning: for the {side}, {warning}"));
        }
    }
    if !base
        .conditions
        .machine
        .is_like(&candidate.conditions.machine)
    {
        let [one, other] =
            [base, candidate].map(|report| report.conditions.machine.lines().join("; "));
        comparison.note(format!(
            "warning: the machines differ, so the times say little: [{one}] and [{other}]"
        ));
    }
    Ok(())
}
