//! The formats of the services that keep a history of benchmarks.

use crate::measure::case::Figures;
use crate::measure::report::Report;
use crate::show::json::{self, Object};
use serde_json::{Value, json};

/// For github-action-benchmark.
pub fn github_times(all: &[Figures], report: &Report) -> String {
    let cut_short = if report.cut_short { ", cut short" } else { "" };
    let machine = report.machine.lines().join("; ");
    let entry = |it: &Figures| {
        json!({
            "name": it.case.name,
            "unit": "ms",
            "value": 1e3 * it.median_seconds,
            "range": format!("± {:.3}", 1e3 * it.spread_seconds),
            "extra": format!("median of {} runs{cut_short}\n{machine}", it.case.samples.len()),
        })
    };
    json::page(&all.iter().map(entry).collect::<Vec<_>>())
}

/// Apart from the times, since the action has one threshold for all that it is given.
pub fn github_steps(all: &[Figures]) -> String {
    let entry = |Figures { case, .. }: &Figures| {
        let name = format!("{}/steps", case.name);
        Some(json!({"name": name, "unit": "steps", "value": case.steps? as f64}))
    };
    json::page(&all.iter().filter_map(entry).collect::<Vec<_>>())
}

/// Bencher Metric Format. Its versions differ in the `shape` around a benchmark's measures.
pub fn bencher(all: &[Figures], shape: fn(Value) -> Value) -> String {
    let measures = |it: &Figures| {
        let [value, lower, upper] =
            [it.median_seconds, it.min_seconds, it.max_seconds].map(|time| (1e9 * time).round());
        let mut measures =
            json!({"latency": {"value": value, "lower_value": lower, "upper_value": upper}});
        if let Some(steps) = it.case.steps {
            measures["steps"] = json!({"value": steps as f64});
        }
        measures
    };
    json::page(&Object(
        all.iter()
            .map(|it| (&it.case.name, shape(measures(it))))
            .collect(),
    ))
}
