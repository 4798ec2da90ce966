//! Timings for github-action-benchmark.

use super::json::{self, Object};
use super::view::Timing;
use serde_json::json;

pub fn times(timings: &[Timing]) -> String {
    let entry = |timing: &Timing| {
        Object(vec![
            ("name", json!(timing.name)),
            ("unit", json!("ms")),
            ("value", json!(1e3 * timing.median)),
            ("range", json!(format!("± {:.3}", 1e3 * timing.spread))),
            ("extra", json!(timing.remark)),
        ])
    };
    json::page(&timings.iter().map(entry).collect::<Vec<_>>())
}

/// Apart from the times, since the action has one threshold for all that it is given.
pub fn steps(timings: &[Timing]) -> String {
    let entry = |timing: &Timing| {
        Some(Object(vec![
            ("name", json!(format!("{}/steps", timing.name))),
            ("unit", json!("steps")),
            ("value", json!(timing.steps? as f64)),
        ]))
    };
    json::page(&timings.iter().filter_map(entry).collect::<Vec<_>>())
}
