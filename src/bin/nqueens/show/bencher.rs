//! Timings in Bencher Metric Format.

use super::json::{self, Object};
use super::view::Timing;

pub fn version_0(timings: &[Timing]) -> String {
    json::page(&Object(timings.iter().map(|timing| (&timing.name, measures(timing))).collect()))
}

/// Each case is a benchmark with one variant, so that it has the same name in both versions.
pub fn version_1(timings: &[Timing]) -> String {
    let variants = |timing| [Object(vec![("measures", measures(timing))])];
    json::page(&Object(timings.iter().map(|timing| (&timing.name, variants(timing))).collect()))
}

fn measures(timing: &Timing) -> Object<&'static str, Object<&'static str, f64>> {
    let [least, most] = timing.range;
    let latency = [("value", timing.median), ("lower_value", least), ("upper_value", most)];
    let nanoseconds = latency.map(|(key, seconds)| (key, (1e9 * seconds).round()));
    let mut measures = vec![("latency", Object(nanoseconds.into()))];
    measures.extend(timing.steps.map(|steps| ("steps", Object(vec![("value", steps as f64)]))));
    Object(measures)
}
