//! Reading the JSON reports that `bench` and `score` print.

use crate::failure::{Failure, Outcome};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MAX_BYTES: u64 = 64 << 20;

/// A report that every later release must read.
pub trait Stored: DeserializeOwned {
    /// The command that prints it. Its `format` is this after `nqueens-`.
    const COMMAND: &str;
    /// The newest that this release reads.
    const VERSION: u64;

    /// What is wrong with it, beyond its shape.
    fn damage(&self) -> Option<String>;

    fn format() -> String {
        format!("nqueens-{}", Self::COMMAND)
    }
}

/// The start of a file as text. A byte order mark, as PowerShell writes it, gives the encoding.
pub fn text_of(path: &Path, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

pub fn read<R: Stored>(path: &Path) -> Outcome<R> {
    let name = path.display();
    let text = text_of(path, MAX_BYTES)
        .map_err(|cause| Failure::usage(format!("cannot read {name}: {cause}")))?;
    parse(&text).map_err(|problem| Failure::usage(format!("{name} {problem}")))
}

/// Errors read as the rest of a sentence that starts with the file's name.
fn parse<R: Stored>(text: &str) -> Result<R, String> {
    let foreign = format!("is not a report of `nqueens {} --format json`", R::COMMAND);
    let json: Value = serde_json::from_str(text).map_err(|cause| format!("{foreign}: {cause}"))?;
    match json["format_version"].as_u64().filter(|_| json["format"] == R::format()) {
        Some(0) | None => return Err(foreign),
        Some(newer) if newer > R::VERSION => {
            return Err(format!(
                "has format version {newer}, and this release reads up to {}: upgrade nqueens",
                R::VERSION
            ));
        }
        Some(_) => {}
    }
    let report = R::deserialize(json).map_err(|cause| format!("is damaged: {cause}"))?;
    report.damage().map_or(Ok(report), |damage| Err(format!("is damaged: {damage}")))
}
