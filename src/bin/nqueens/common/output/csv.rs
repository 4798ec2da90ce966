//! Writing CSV in which a user's text stays text.

use super::escaped;
use serde_json::Value;

/// One line of CSV. A field that a spreadsheet would run as a formula gets a quote before it.
/// Of the control characters, only tabs and line breaks are kept as they are.
pub fn line<T: AsRef<str>>(fields: impl IntoIterator<Item = T>) -> String {
    let fields = fields.into_iter().map(|field| match field.as_ref() {
        text if text.starts_with(['=', '+', '-', '@', '\t', '\r']) => format!("'{text}"),
        text => text.into(),
    });
    let fields = fields.map(|field| escaped(&field, &['\t', '\r', '\n']));
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    writer.write_record(fields).expect("memory takes any record");
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any record")).into_owned()
}

/// A header from the names of the first row's fields, and then the rows.
pub fn table(rows: impl IntoIterator<Item: IntoIterator<Item = (String, Value)>>) -> String {
    let mut text = String::new();
    for row in rows {
        let (names, values): (Vec<String>, Vec<Value>) = row.into_iter().unzip();
        if text.is_empty() {
            text += &line(names);
        }
        text += &line(values.iter().map(plain));
    }
    text
}

/// Some fields of a JSON object. `names` are parted by spaces.
pub fn fields(object: Value, names: &'static str) -> impl Iterator<Item = (String, Value)> {
    names.split(' ').map(move |name| (name.into(), object[name].clone()))
}

/// A JSON value as a CSV field.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
