//! Comparing two saved reports. Their runs were not paired, so a machine's drift counts as change.

use super::verdict::Row;
use crate::bench::report::{Case, Report};
use crate::failure::{Failure, Outcome};
use crate::{output, stats};
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MAX_BYTES: u64 = 64 << 20;

fn read_up_to(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

/// Some file systems mark every file as executable.
pub fn starts_like_json(path: &Path) -> bool {
    read_up_to(path, 64).is_ok_and(|start| start.trim_ascii_start().starts_with(b"{"))
}

fn read(path: &Path) -> Outcome<Report> {
    let name = path.display();
    let bytes = read_up_to(path, MAX_BYTES)
        .map_err(|cause| Failure::usage(format!("cannot read {name}: {cause}")))?;
    if bytes.starts_with(b"\x7fELF") || bytes.starts_with(b"#!") {
        return Err(Failure::usage(format!(
            "{name} is a program that may not be run: see chmod +x"
        )));
    }
    Report::parse(&bytes).map_err(|problem| Failure::usage(format!("{name} {problem}")))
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
            "{one} and {other} have no case in common: bench the same sizes, engines, kernels and threads"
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
    Row {
        name: cases[0].name.clone(),
        size: cases[0].n,
        seconds: cases.map(|case| stats::median(case.samples.iter().copied())),
        counts: cases.map(|case| case.count),
        steps: cases.map(|case| case.steps),
        ratio: stats::unpaired(&cases[0].samples, &cases[1].samples),
    }
}
