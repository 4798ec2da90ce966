//! Comparing two saved reports. Their runs were not paired, so a machine's drift counts as change.

use super::verdict::{Row, Time};
use crate::failure::{Failure, Outcome};
use crate::measure::fault::Kind;
use crate::measure::reports::bench::{Case, Report};
use crate::measure::reports::{stats, stored};
use crate::show;
use std::collections::{HashMap, HashSet};
use std::path::Path;

fn starts_with(path: &Path, starts: &[&str]) -> bool {
    let text = stored::text_of(path, 64).unwrap_or_default();
    starts.iter().any(|start| text.trim_start().starts_with(start))
}

/// Some file systems mark every file as executable.
pub fn starts_like_json(path: &Path) -> bool {
    path.is_file() && starts_with(path, &["{"])
}

fn read(path: &Path) -> Outcome<Report> {
    // A pipe can be read only once.
    if path.is_file() && starts_with(path, &["\x7fELF", "#!"]) {
        let name = path.display();
        return Err(Failure::usage(format!(
            "{name} is a program that may not be run: see chmod +x"
        )));
    }
    let report: Report = stored::read(path)?;
    if report.cut_short {
        show::note(&format!("warning: {} was cut short", path.display()));
    }
    Ok(report)
}

/// The cases that both have, and the names of those that the candidate has lost.
pub fn compare(paths: [&Path; 2], require_all: bool) -> Outcome<(Vec<Row>, Vec<String>)> {
    let (base, candidate) = (read(paths[0])?, read(paths[1])?);
    if let Some(wrong) = candidate.faults.iter().find(|it| it.fault.kind == Kind::WrongAnswer) {
        return Err(Failure::check(&wrong.fault.message));
    }
    let by_name: HashMap<&str, &Case> =
        candidate.cases.iter().map(|case| (&*case.name, case)).collect();
    let old_names: HashSet<&str> = base.cases.iter().map(|case| &*case.name).collect();
    let rows: Vec<Row> =
        base.cases.iter().filter_map(|old| Some(row([old, by_name.get(&*old.name)?]))).collect();
    let lost = base.cases.iter().filter(|case| !by_name.contains_key(&*case.name));
    let lost: Vec<String> = lost.map(|case| case.name.clone()).collect();
    if rows.is_empty() && (lost.is_empty() || !require_all) {
        let [one, other] = paths.map(Path::display);
        return Err(Failure::usage(format!(
            "{one} and {other} have no case in common: bench the same sizes, engines, kernels and threads, or rank different machines by `nqueens score`"
        )));
    }
    if !base.machine.is_like(&candidate.machine) {
        let (one, other) = (&base.machine, &candidate.machine);
        show::note(&format!(
            "warning: the machines differ, so the times say little: [{one}] and [{other}]"
        ));
    }
    // Those in both reports are checked in their rows.
    let added: Vec<&Case> =
        candidate.cases.iter().filter(|case| !old_names.contains(&*case.name)).collect();
    added.iter().try_for_each(|case| n_queens::check(case.n, case.count))?;
    if !added.is_empty() {
        let names: Vec<&str> = added.iter().map(|case| &*case.name).collect();
        show::note(&format!("left out, since the base lacks them: {}", names.join(", ")));
    }
    Ok((rows, lost))
}

fn row([base, candidate]: [&Case; 2]) -> Row {
    let ratio = stats::unpaired(&base.samples, &candidate.samples);
    Row {
        name: base.name.clone(),
        size: base.n,
        counts: [base.count, candidate.count],
        steps: base.steps().zip(candidate.steps()).map(Into::into),
        time: Time { typical_seconds: (base.median() * candidate.median()).sqrt(), ratio },
        process: None,
    }
}
