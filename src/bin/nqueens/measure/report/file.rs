//! What the JSON files of all kinds of report have in common: the keys around their own, and the
//! checks on reading them.

use super::conditions::Conditions;
use super::kind::ReportKind;
use crate::failure::{Failure, Outcome};
use crate::measure::case::is_time;
use crate::measure::machine::Machine;
use n_queens::{MAX_SIZE, MAX_THREADS};
use serde::Serialize;
use serde_json::Value;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// No more of a file is read, so that a path such as `/dev/zero` is refused quickly.
const MAX_BYTES: u64 = 64 << 20;

/// What is wrong with a file that claims to be a report.
pub(super) type Damage = Box<dyn std::error::Error>;

/// A report as it is written. The keys of its `body` depend on its kind.
#[derive(Serialize)]
pub struct SavedReport<'a, Body> {
    format: String,
    format_version: u64,
    machine: &'a Machine,
    label: String,
    #[serde(flatten)]
    body: Body,
    cut_short: bool,
    other_load: Option<f64>,
    warnings: Vec<String>,
}

impl<'a, Body> SavedReport<'a, Body> {
    pub fn new(
        kind: ReportKind,
        conditions: &'a Conditions,
        body: Body,
        warnings: Vec<String>,
    ) -> Self {
        Self {
            format: format_name(kind),
            format_version: kind.format_version(),
            machine: &conditions.machine,
            label: conditions.label(),
            body,
            cut_short: conditions.cut_short,
            other_load: conditions.other_load,
            warnings,
        }
    }
}

fn format_name(kind: ReportKind) -> String {
    format!("nqueens-{}", kind.command())
}

/// A file that has the expected format, in a version that this release knows.
pub(super) struct Contents {
    pub json: Value,
    pub format_version: u64,
}

/// Reads a file that has the format of `newest`, in any version up to that of `newest`.
pub(super) fn read<Report>(
    path: &Path,
    newest: ReportKind,
    interpret: impl FnOnce(&Contents) -> Result<Report, Damage>,
) -> Outcome<Report> {
    let refuse = |problem: String| Failure::usage(format!("{} {problem}", path.display()));
    let text =
        text_of(path, MAX_BYTES).map_err(|cause| refuse(format!("cannot be read: {cause}")))?;
    let contents = recognize(&text, newest).map_err(refuse)?;
    interpret(&contents).map_err(|damage| refuse(format!("is damaged: {damage}")))
}

/// Parses the JSON, and checks its format and version. An error lacks its subject, the file.
fn recognize(text: &str, newest: ReportKind) -> Result<Contents, String> {
    let foreign = format!(
        "is not a report of `nqueens {} --format json`",
        newest.command()
    );
    let json: Value = text
        .parse()
        .map_err(|cause| format!("{foreign}: {cause}"))?;
    let format_version = json["format_version"].as_u64().unwrap_or(0);
    if json["format"] != format_name(newest) || format_version == 0 {
        return Err(foreign);
    }
    let known = newest.format_version();
    if format_version > known {
        return Err(format!(
            "has format version {format_version}, and this release reads up to {known}: upgrade nqueens"
        ));
    }
    Ok(Contents {
        json,
        format_version,
    })
}

/// The start of a file as text. A byte order mark, as PowerShell writes it, gives the encoding.
pub fn text_of(path: &Path, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}

/// Checks that figures can be worked out from the samples of what `name` describes.
pub(super) fn check_times(
    name: &str,
    samples: impl IntoIterator<Item = f64>,
) -> Result<(), Damage> {
    if !samples.into_iter().all(is_time) {
        return Err(format!("the samples of {name} are not times").into());
    }
    Ok(())
}

pub(super) fn check_size(name: &str, size: usize) -> Result<(), Damage> {
    if size > MAX_SIZE {
        return Err(format!("the size of {name} is out of range").into());
    }
    Ok(())
}

pub(super) fn check_threads(name: &str, threads: usize) -> Result<(), Damage> {
    if !(1..=MAX_THREADS).contains(&threads) {
        return Err(format!("the threads of {name} are out of range").into());
    }
    Ok(())
}
