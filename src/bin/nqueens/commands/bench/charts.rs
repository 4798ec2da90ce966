//! The panels of a benchmark's plot, for `view`. Several machines share the same panels.

use super::figures::{Figures, Results};
use crate::measure::case::Case;
use crate::show::plot::{Axes, LineChart, Panel, Point, Series};

/// One value of a chart, with the label of the series that it belongs to.
struct Mark {
    label: String,
    x: usize,
    y: Option<f64>,
}

/// The times on the left, and the speed-ups on the right.
pub fn of_settings(all_results: &[Results]) -> Vec<Panel> {
    let by_size = setting_series(all_results, time_by_size);
    let by_threads = setting_series(all_results, time_by_threads);
    let speedups = setting_series(all_results, speedup_by_threads);

    let varies_only_threads = has_line(&by_threads) && !has_line(&by_size);
    let times = if varies_only_threads {
        panel("Median time", Axes::TimeByThreads, by_threads)
    } else {
        panel("Median time", Axes::TimeBySize, by_size)
    };
    let speedups = if has_line(&speedups) {
        panel(
            "Speed-up over one thread (dashed: ideal)",
            Axes::SpeedupByThreads,
            speedups,
        )
    } else {
        Panel::Message("For speed-ups, give --threads sweep.")
    };
    vec![times, speedups]
}

/// The programs' times on the left, and how far each is behind the fastest on the right.
pub fn of_programs(all_results: &[Results]) -> Vec<Panel> {
    let times = program_series(all_results, |figures| Some(figures.median_seconds));
    let factors = program_series(all_results, |figures| figures.over_fastest);
    vec![
        panel("Median time of the whole process", Axes::TimeBySize, times),
        panel("Time over the fastest", Axes::FactorBySize, factors),
    ]
}

fn time_by_size(figures: &Figures) -> Option<Mark> {
    let case = figures.case;
    Some(Mark {
        label: format!("{}, threads {}", engine_and_kernel(case)?, case.threads?),
        x: case.n,
        y: Some(figures.median_seconds),
    })
}

fn time_by_threads(figures: &Figures) -> Option<Mark> {
    by_threads(figures.case, figures.median_seconds)
}

fn speedup_by_threads(figures: &Figures) -> Option<Mark> {
    by_threads(figures.case, figures.speedup?)
}

fn by_threads(case: &Case, value: f64) -> Option<Mark> {
    Some(Mark {
        label: format!("{}, n = {}", engine_and_kernel(case)?, case.n),
        x: case.threads?,
        y: Some(value),
    })
}

fn engine_and_kernel(case: &Case) -> Option<String> {
    Some(format!(
        "{}, {}",
        case.engine.as_ref()?,
        case.kernel.as_ref()?
    ))
}

fn setting_series(all_results: &[Results], mark: fn(&Figures) -> Option<Mark>) -> Vec<Series> {
    let mut all_series = Vec::new();
    for results in all_results {
        let mut series = group(results, results.timed.iter().filter_map(mark));
        // Single points would crowd the legend. They stay if the machine has nothing else to show.
        if has_line(&series) {
            series.retain(is_line);
        }
        all_series.extend(series);
    }
    all_series
}

/// A series for each program. A size at which it had a fault leaves a gap.
fn program_series(all_results: &[Results], value: fn(&Figures) -> Option<f64>) -> Vec<Series> {
    let mut all_series = Vec::new();
    for results in all_results {
        let marks = results.cases_by_program().into_iter().map(|case| Mark {
            label: case.program.clone().unwrap_or_default(),
            x: case.n,
            y: results.figures_of(case).and_then(value),
        });
        all_series.extend(group(results, marks));
    }
    all_series
}

/// Makes a series of one machine's marks for each label that has a value, in the order they come.
fn group(results: &Results, marks: impl Iterator<Item = Mark>) -> Vec<Series> {
    let mut all_series: Vec<Series> = Vec::new();
    for mark in marks {
        let label = results.attribute(&mark.label);
        let point = Point {
            x: mark.x as f64,
            y: mark.y,
        };
        match all_series.iter_mut().find(|series| series.label == label) {
            Some(series) => series.points.push(point),
            None => all_series.push(Series {
                label,
                points: vec![point],
            }),
        }
    }
    all_series.retain(|series| series.points.iter().any(|point| point.y.is_some()));
    for series in &mut all_series {
        series
            .points
            .sort_by(|one, other| one.x.total_cmp(&other.x));
    }
    all_series
}

fn is_line(series: &Series) -> bool {
    series.points.len() > 1
}

fn has_line(all_series: &[Series]) -> bool {
    all_series.iter().any(is_line)
}

fn panel(title: &str, axes: Axes, series: Vec<Series>) -> Panel {
    if series.is_empty() {
        return Panel::Message("No case has a time.");
    }
    Panel::Lines(LineChart {
        title: title.into(),
        axes,
        series,
    })
}
