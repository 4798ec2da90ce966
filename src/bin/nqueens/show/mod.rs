//! Writing results and notes without the panics of `println!`.
//!
//! `counts` prints counts, and `drawing` solutions. Every report is shown through a `view`, which has
//! an exporter here for each format.

pub mod counts;
pub mod csv;
pub mod drawing;
mod export;
pub mod json;
mod markdown;
pub mod plot;
pub mod span;
pub mod svg;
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

/// Shows control characters as escapes, so that a user's text cannot break a line or a terminal.
pub fn one_line(text: &str) -> String {
    escaped(text, &[])
}

fn escaped(text: &str, kept: &[char]) -> String {
    let shown = |c: char| match c.is_control() && !kept.contains(&c) {
        true => c.escape_debug().to_string(),
        false => c.to_string(),
    };
    text.chars().map(shown).collect()
}

/// Fails before the work starts if standard output refuses even an empty write.
pub fn probe() -> Outcome {
    #[cfg(unix)]
    rustix::io::write(io::stdout(), &[]).map_err(|cause| Failure::of_stdout(cause.into()))?;
    Ok(())
}
