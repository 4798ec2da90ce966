//! Writing CSV in which a user's text stays text. Reports and counts both use it.

use super::escape_controls;
use serde_json::Value;

/// The fields of one line of CSV, each after the name of its column.
pub type Record = Vec<(&'static str, Value)>;

/// A spreadsheet runs a field as a formula if it starts with one of these.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// One line of CSV.
pub fn line<T: AsRef<str>>(fields: impl IntoIterator<Item = T>) -> String {
    let fields = fields.into_iter().map(|field| as_text(field.as_ref()));
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    writer
        .write_record(fields)
        .expect("memory takes any record");
    let bytes = writer.into_inner().expect("memory takes any record");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Puts a quote before a formula, and escapes all control characters but tabs and line breaks.
fn as_text(field: &str) -> String {
    let escaped = escape_controls(field, &['\t', '\r', '\n']);
    if field.starts_with(FORMULA_STARTS) {
        format!("'{escaped}")
    } else {
        escaped
    }
}

/// A header with the names in the first record, and then a line for each record.
pub fn table(records: &[Record]) -> String {
    let Some(first) = records.first() else {
        return String::new();
    };
    let mut text = line(first.iter().map(|(name, _)| name));
    for record in records {
        text += &line(record.iter().map(|(_, value)| plain(value)));
    }
    text
}

/// The fields of a JSON object that have these `names`. A missing one is empty.
pub fn select(object: &Value, names: &[&'static str]) -> Record {
    let field = |&name: &&'static str| (name, object[name].clone());
    names.iter().map(field).collect()
}

/// A JSON value as the text of a CSV field.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
