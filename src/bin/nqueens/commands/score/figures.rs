//! A score's figures, for JSON and CSV. `docs/score.md` has their keys.

use crate::measure::case::Case;
use crate::measure::report::{Report, SCORE};
use crate::measure::stats;
use crate::show::{csv, json::Object};
use serde::Serialize;
use serde_json::json;

/// The median rate, unless the run was cut short before it had one.
pub fn points(case: &Case) -> Option<f64> {
    (!case.samples.is_empty()).then(|| stats::median(case.rates()))
}

/// The median distance from that.
pub fn spread(case: &Case) -> Option<f64> {
    points(case).map(|_| stats::median_deviation(&case.rates()))
}

pub fn ratio(single: &Case, all: &Case) -> Option<f64> {
    Some(points(all)? / points(single)?)
}

fn headline(report: &Report) -> csv::Row {
    match &report.cases[..] {
        [single, all] => vec![
            ("label", json!(report.label)),
            ("single_thread", json!(points(single))),
            ("all_threads", json!(points(all))),
            ("ratio", json!(ratio(single, all))),
            ("single_thread_spread", json!(spread(single))),
            ("all_threads_spread", json!(spread(all))),
            ("threads", json!(all.threads)),
            ("kernel", json!(all.kernel)),
            ("workload_version", json!(report.workload_version)),
        ],
        cases => {
            let whole = &cases[0];
            let mut keys = json!(whole);
            keys["label"] = json!(report.label);
            keys["seconds"] = json!(whole.median());
            keys["fraction_done"] = json!(report.fraction_done);
            keys["threads"] = json!(whole.threads_used.or(whole.threads));
            csv::fields(
                &keys,
                "label n seconds fraction_done count steps engine threads kernel",
            )
        }
    }
}

/// Its file. `first` are the keys that a league adds, here and below.
pub fn json(report: &Report, first: csv::Row) -> impl Serialize {
    let mut keys = [
        first,
        headline(report),
        vec![("swing", json!(report.swing()))],
    ]
    .concat();
    let samples =
        |it: &Case| json!({"interval_seconds": it.interval_seconds, "points": it.rates()});
    let mut kind = SCORE;
    if let [single, all] = &report.cases[..] {
        keys.push(("single_thread_samples", samples(single)));
        keys.push(("all_threads_samples", samples(all)));
        kind.1 = 1;
    }
    report.file(kind, Object(keys))
}

pub fn csv_row(report: &Report, first: csv::Row) -> csv::Row {
    let conditions = vec![
        ("cut_short", json!(report.cut_short)),
        ("other_load", json!(report.other_load)),
        ("swing", json!(report.swing())),
        ("warnings", json!(report.warnings().join("; "))),
    ];
    [
        first,
        headline(report),
        report.machine.csv_fields(),
        conditions,
    ]
    .concat()
}
