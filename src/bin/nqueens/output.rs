//! Writing results and notes without the panics of `println!`.

use crate::failure::{Failure, Outcome};
use serde_json::Value;
use std::io::{self, Write};

/// Writes to standard output, at once.
pub fn print(text: impl AsRef<[u8]>) -> Outcome {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()).map_err(Failure::of_stdout)
}

/// Writes one line to standard error. If that fails, there is nowhere left to say so.
pub fn note(text: &str) {
    let _ = io::stderr().write_all(format!("nqueens: {}\n", one_line(text)).as_bytes());
}

/// Shows control characters as escapes, so that a user's text cannot break a line or a terminal.
pub fn one_line(text: &str) -> String {
    let shown = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(shown).collect()
}

/// Fails before the work starts if standard output refuses even an empty write.
pub fn probe() -> Outcome {
    #[cfg(unix)]
    rustix::io::write(io::stdout(), &[]).map_err(|cause| Failure::of_stdout(cause.into()))?;
    Ok(())
}

/// One line of CSV. A field that a spreadsheet would run as a formula gets a quote before it.
pub fn csv_line<T: AsRef<str>>(fields: impl IntoIterator<Item = T>) -> String {
    let fields = fields.into_iter().map(|field| match field.as_ref() {
        text if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => format!("'{text}"),
        text => text.into(),
    });
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(fields).expect("memory takes any record");
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any record")).into_owned()
}

/// A header from the names of the first row's fields, and then the rows.
pub fn csv_table(rows: impl IntoIterator<Item: IntoIterator<Item = (String, Value)>>) -> String {
    let mut text = String::new();
    for row in rows {
        let (names, values): (Vec<String>, Vec<Value>) = row.into_iter().unzip();
        if text.is_empty() {
            text += &csv_line(names);
        }
        text += &csv_line(values.iter().map(plain));
    }
    text
}

/// A JSON value as a CSV field.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
