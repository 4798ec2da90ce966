//! Everything that the commands print. The functions here do so without the panics of `println!`.
//!
//! The module `counts` prints counts, and `drawing` prints solutions. A report is first made into a
//! `view`, which `export` hands to the writer of the chosen `format`: `text`, `markdown`, `csv` or
//! `json`. A view's `plot` is drawn by `svg`, and saved by `plot_file`.

pub mod counts;
pub mod csv;
pub mod drawing;
mod export;
pub mod format;
pub mod json;
mod markdown;
pub mod plot;
pub mod plot_file;
pub mod span;
mod svg;
mod text;
pub mod view;

use crate::failure::{Failure, Outcome};
use std::io::{self, Write};

/// Writes to standard output, at once.
pub fn print(text: impl AsRef<[u8]>) -> Outcome {
    let mut stdout = io::stdout().lock();
    stdout
        .write_all(text.as_ref())
        .and_then(|()| stdout.flush())
        .map_err(Failure::of_stdout)
}

/// Writes one line to standard error. If that fails, there is nowhere left to say so.
pub fn note(text: &str) {
    let _ = io::stderr().write_all(format!("nqueens: {}\n", one_line(text)).as_bytes());
}

/// Writes a warning to standard error.
pub fn warn(text: &str) {
    note(&as_warning(text));
}

/// Marks `text` as a warning, for a page or a plot.
pub fn as_warning(text: &str) -> String {
    format!("warning: {text}")
}

/// Shows control characters as escapes, so that a user's text cannot break a line or a terminal.
pub fn one_line(text: &str) -> String {
    escape_controls(text, &[])
}

/// Writes each control character as Rust would escape it, unless it is among those `kept`.
fn escape_controls(text: &str, kept: &[char]) -> String {
    let mut escaped = String::new();
    for symbol in text.chars() {
        if symbol.is_control() && !kept.contains(&symbol) {
            escaped.extend(symbol.escape_debug());
        } else {
            escaped.push(symbol);
        }
    }
    escaped
}

/// Fails before the work starts if standard output refuses even an empty write.
pub fn probe() -> Outcome {
    #[cfg(unix)]
    rustix::io::write(io::stdout(), &[]).map_err(|cause| Failure::of_stdout(cause.into()))?;
    Ok(())
}
