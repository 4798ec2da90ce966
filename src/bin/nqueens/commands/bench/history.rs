//! A report for the services that keep a history of benchmarks.

use crate::common::output::json::{self, Object};
use crate::common::reports::bench::{Case, Report};
use serde_json::json;

pub fn github_times(report: &Report) -> String {
    let cut_short = if report.cut_short { ", cut short" } else { "" };
    let entry = |Case { name, summary, samples, .. }: &Case| {
        let extra = format!("median of {} runs{cut_short}\n{}", samples.len(), report.machine);
        Object(vec![
            ("name", json!(name)),
            ("unit", json!("ms")),
            ("value", json!(1e3 * summary.median_seconds)),
            ("range", json!(format!("± {:.3}", 1e3 * summary.spread_seconds))),
            ("extra", json!(extra)),
        ])
    };
    json::page(&report.cases.iter().map(entry).collect::<Vec<_>>())
}

/// Apart from the times, since the action has one threshold for all that it is given.
pub fn github_steps(report: &Report) -> String {
    let entry = |case: &Case| {
        Some(Object(vec![
            ("name", json!(format!("{}/steps", case.name))),
            ("unit", json!("steps")),
            ("value", json!(case.steps()? as f64)),
        ]))
    };
    json::page(&report.cases.iter().filter_map(entry).collect::<Vec<_>>())
}

pub fn bencher_v0(report: &Report) -> String {
    json::page(&Object(report.cases.iter().map(|case| (&case.name, measures(case))).collect()))
}

/// Each case is a benchmark with one variant, so that it has the same name in both versions.
pub fn bencher_v1(report: &Report) -> String {
    let variants = |case| [Object(vec![("measures", measures(case))])];
    json::page(&Object(report.cases.iter().map(|case| (&case.name, variants(case))).collect()))
}

fn measures(case: &Case) -> Object<&'static str, Object<&'static str, f64>> {
    let latency = [
        ("value", case.summary.median_seconds),
        ("lower_value", case.summary.min_seconds),
        ("upper_value", case.summary.max_seconds),
    ];
    let nanoseconds = latency.map(|(key, seconds)| (key, (1e9 * seconds).round()));
    let mut measures = vec![("latency", Object(nanoseconds.into()))];
    measures.extend(case.steps().map(|steps| ("steps", Object(vec![("value", steps as f64)]))));
    Object(measures)
}
