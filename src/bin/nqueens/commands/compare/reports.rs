//! Comparing two saved reports. Their runs were not paired, so a machine's drift counts as change.

use super::comparison::{CaseResult, Comparison};
use super::sides::Sides;
use crate::failure::{Failure, Outcome};
use crate::measure::case::Case;
use crate::measure::fault::FaultKind;
use crate::measure::report::BenchReport;
use std::path::Path;

/// Adds the results to `comparison`. With `require_all`, a case that the candidate lacks fails.
pub fn compare(paths: Sides<&Path>, require_all: bool, comparison: &mut Comparison) -> Outcome {
    let reports = paths.try_map(|path| BenchReport::read(path))?;
    for candidate in &reports.candidate.cases {
        let base = find_case(&reports.base, &candidate.name);
        compare_case(base, candidate, comparison);
    }
    for base in reports.base.timed() {
        if find_case(&reports.candidate, &base.name).is_some() {
            continue;
        }
        let loss = format!("the candidate lacks {}", base.name);
        if require_all {
            let result = CaseResult::failed(&base.name, loss);
            comparison.results.push(result);
        } else {
            comparison.note(loss);
        }
    }
    if comparison.results.is_empty() {
        return Err(Failure::usage(
            "the reports have no case in common: bench the same sizes, engines, kernels and threads, \
             or rank different machines by `nqueens score`",
        ));
    }
    warn_of_conditions(&reports, comparison);
    Ok(())
}

fn find_case<'a>(report: &'a BenchReport, name: &str) -> Option<&'a Case> {
    report.cases.iter().find(|case| case.name == name)
}

fn compare_case(base: Option<&Case>, candidate: &Case, comparison: &mut Comparison) {
    let name = &candidate.name;
    let timed_base = base.filter(|base| base.fault.is_none());
    let excused_fault = base
        .and_then(|base| base.fault.as_ref())
        .filter(|fault| Comparison::excuses_base(fault));
    if let Some(fault) = &candidate.fault {
        if timed_base.is_some() || fault.kind == FaultKind::WrongAnswer {
            let result = CaseResult::failed(name, fault.message.clone());
            comparison.results.push(result);
            return;
        }
    } else if let Some(base) = timed_base {
        let result = CaseResult::unpaired(base, candidate, comparison.limit);
        comparison.results.push(result);
        return;
    } else if let Some(fault) = excused_fault {
        comparison.add_uncompared(name, fault);
        return;
    }
    comparison.note(format!(
        "{name} is left out, since the base has no time for it"
    ));
}

/// Warns if either machine was busy, or if they differ.
fn warn_of_conditions(reports: &Sides<BenchReport>, comparison: &mut Comparison) {
    for (side, report) in [("base", &reports.base), ("candidate", &reports.candidate)] {
        for warning in report.warnings() {
            comparison.note(format!("warning: for the {side}, {warning}"));
        }
    }
    let base = &reports.base.conditions.machine;
    let candidate = &reports.candidate.conditions.machine;
    if !base.is_like(candidate) {
        comparison.note(format!(
            "warning: the machines differ, so the times say little: [{}] and [{}]",
            base.lines().join("; "),
            candidate.lines().join("; "),
        ));
    }
}
