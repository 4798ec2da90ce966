//! The formats of the services that keep a history of benchmarks, for `bench --format`.

use super::figures::{Figures, Results};
use crate::show::json::{self, Object};
use serde_json::{Value, json};

/// The comment on a variant is its line in `--help`.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum HistoryFormat {
    /// For github-action-benchmark, as its tool customSmallerIsBetter
    Github,
    /// The same with steps, which have no noise, in place of times
    GithubSteps,
    /// Bencher Metric Format version 0, for its json adapter
    Bencher,
    /// Bencher Metric Format version 1
    BencherV1,
}

impl HistoryFormat {
    pub fn render(self, results: &Results) -> String {
        match self {
            Self::Github => github_times(results),
            Self::GithubSteps => github_steps(results),
            Self::Bencher => bencher(results, |measures| measures),
            Self::BencherV1 => bencher(results, |measures| json!([{"measures": measures}])),
        }
    }
}

fn github_times(results: &Results) -> String {
    let conditions = &results.report.conditions;
    let cut_short = if conditions.cut_short {
        ", cut short"
    } else {
        ""
    };
    let machine = conditions.machine.lines().join("; ");
    let entry = |figures: &Figures| {
        let runs = figures.case.samples.len();
        json!({
            "name": figures.case.name,
            "unit": "ms",
            "value": 1e3 * figures.median_seconds,
            "range": format!("± {:.3}", 1e3 * figures.spread_seconds),
            "extra": format!("median of {runs} runs{cut_short}\n{machine}"),
        })
    };
    json::page(&results.timed.iter().map(entry).collect::<Vec<_>>())
}

/// The steps are kept apart from the times, since the action has one threshold for all it is given.
fn github_steps(results: &Results) -> String {
    let mut entries = Vec::new();
    for figures in &results.timed {
        if let Some(steps) = figures.case.steps {
            let name = format!("{}/steps", figures.case.name);
            entries.push(json!({"name": name, "unit": "steps", "value": steps as f64}));
        }
    }
    json::page(&entries)
}

/// The versions of Bencher Metric Format differ in how they `wrap` a benchmark's measures.
fn bencher(results: &Results, wrap: fn(Value) -> Value) -> String {
    let mut benchmarks = Vec::new();
    for figures in &results.timed {
        benchmarks.push((&figures.case.name, wrap(bencher_measures(figures))));
    }
    json::page(&Object(benchmarks))
}

fn bencher_measures(figures: &Figures) -> Value {
    let nanoseconds = |seconds: f64| (1e9 * seconds).round();
    let mut measures = json!({
        "latency": {
            "value": nanoseconds(figures.median_seconds),
            "lower_value": nanoseconds(figures.min_seconds),
            "upper_value": nanoseconds(figures.max_seconds),
        }
    });
    if let Some(steps) = figures.case.steps {
        measures["steps"] = json!({"value": steps as f64});
    }
    measures
}
