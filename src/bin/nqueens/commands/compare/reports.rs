//! Comparing two saved reports. Their runs were not paired, so a machine's drift counts as change.

use super::verdict::Row;
use crate::commands::bench::report::{Case, Report};
use crate::common::failure::{Failure, Outcome};
use crate::common::output;
use crate::common::reports::{stats, stored};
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
    stored::read(path)
}

pub fn compare(paths: [&Path; 2]) -> Outcome<Vec<Row>> {
    let (base, candidate) = (read(paths[0])?, read(paths[1])?);
    let by_name: HashMap<&str, &Case> =
        candidate.cases.iter().map(|case| (&*case.name, case)).collect();
    let old_names: HashSet<&str> = base.cases.iter().map(|case| &*case.name).collect();
    let rows: Vec<Row> =
        base.cases.iter().filter_map(|old| Some(row([old, by_name.get(&*old.name)?]))).collect();
    if rows.is_empty() {
        let [one, other] = paths.map(Path::display);
        return Err(Failure::usage(format!(
            "{one} and {other} have no case in common: bench the same sizes, engines, kernels and threads, or rank different machines by `nqueens score`"
        )));
    }
    if !base.machine.is_like(&candidate.machine) {
        let (one, other) = (&base.machine, &candidate.machine);
        output::note(&format!(
            "warning: the machines differ, so the times say little: [{one}] and [{other}]"
        ));
    }
    // Those in both reports are checked in their rows.
    for case in candidate.cases.iter().filter(|case| !old_names.contains(&*case.name)) {
        n_queens::check(case.n, case.count)?;
    }
    let unmatched = base.cases.len() + candidate.cases.len() - 2 * rows.len();
    if unmatched > 0 {
        output::note(&format!("cases left out, since only one report has them: {unmatched}"));
    }
    Ok(rows)
}

fn row(cases: [&Case; 2]) -> Row {
    let ratio = stats::unpaired(&cases[0].samples, &cases[1].samples);
    let [base, candidate] = cases.map(|case| stats::median(case.samples.iter().copied()));
    Row {
        name: cases[0].name.clone(),
        size: cases[0].n,
        typical_seconds: (base * candidate).sqrt(),
        counts: cases.map(|case| case.count),
        steps: cases.map(|case| case.steps),
        ratio,
    }
}
