//! Writing JSON with its keys in our order, for every command that has `--format json`.
//!
//! `serde_json`'s own maps sort their keys. Its `preserve_order` feature would change that for every
//! crate that depends on this one, so output is made from structs, or from an [`Object`].

use serde::{Serialize, Serializer};

/// A JSON object whose keys are written in the order of the list.
pub struct Object<K, V = serde_json::Value>(pub Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Object<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// A value as JSON on one line.
pub fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our output is plain data") + "\n"
}

/// A value as indented JSON.
pub fn page(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("our output is plain data") + "\n"
}
