//! Writing CSV in which a user's text stays text.

use super::escaped;
use serde_json::Value;

/// Fields with their names.
pub type Row = Vec<(&'static str, Value)>;

/// One line of CSV. A field that a spreadsheet would run as a formula gets a quote before it.
/// Of the control characters, only tabs and line breaks are kept as they are.
pub fn line<T: AsRef<str>>(fields: impl IntoIterator<Item = T>) -> String {
    let fields = fields.into_iter().map(|field| match field.as_ref() {
        text if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => format!("'{text}"),
        text => text.into(),
    });
    let fields = fields.map(|field| escaped(&field, &['\t', '\r', '\n']));
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    writer
        .write_record(fields)
        .expect("memory takes any record");
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any record")).into_owned()
}

/// A header from the names in the first row, and then the rows.
pub fn table(rows: &[Row]) -> String {
    let header = rows
        .first()
        .map(|row| line(row.iter().map(|(name, _)| name)));
    let values = rows
        .iter()
        .map(|row| line(row.iter().map(|(_, value)| plain(value))));
    header.into_iter().chain(values).collect()
}

/// Some fields of a JSON object. `names` are parted by spaces.
pub fn fields(object: &Value, names: &'static str) -> Row {
    names
        .split(' ')
        .map(|name| (name, object[name].clone()))
        .collect()
}

/// A JSON value as a CSV field.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
