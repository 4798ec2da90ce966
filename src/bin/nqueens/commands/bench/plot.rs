//! One SVG: time against n, beside either the speed-ups or each program's lag.

use crate::common::failure::Outcome;
use crate::common::output::plot::{self, Area, Drawn, FONT, PlotFile, frame};
use crate::common::output::span::span;
use crate::common::reports::bench::{Case, Report};
use plotters::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

type Lines = Vec<(String, Vec<(i32, f64)>)>;
/// What a line's label starts with, and the number that it ends with.
type Label = (String, usize);

pub fn draw(file: &PlotFile, report: &Report) -> Outcome {
    let mut notes = report.machine.lines().to_vec();
    notes.extend(super::render::notes(report));
    file.write(460, &notes, |area| {
        let (left, right) = area.split_horizontally(plot::WIDTH / 2);
        if report.cases.is_empty() {
            return left.draw_text("No case has a time.", &(FONT, 18).into(), (100, 200));
        }
        if report.has_programs() {
            let times = by_program(&report.cases, |case| Some(case.summary.median_seconds));
            draw_against_n(&left, "Median time of the whole process", &times, span)?;
            let lags = by_program(&report.cases, |case| case.summary.over_fastest);
            return draw_against_n(&right, "Time over the fastest", &lags, |lag| {
                format!("{}×", lag as f32)
            });
        }
        let times = lines(report.cases.iter().filter_map(|case| {
            let ours = case.ours.as_ref()?;
            let label = (format!("{}, {}, threads", ours.engine, ours.kernel), ours.threads);
            Some((label, case.n, case.summary.median_seconds))
        }));
        draw_against_n(&left, "Median time", &times, span)?;
        // The two panels have different series, so they share no color.
        draw_speedups(&right, &report.cases, times.len())
    })
}

fn by_program(cases: &[Case], value: fn(&Case) -> Option<f64>) -> Lines {
    let mut lines = BTreeMap::<String, Vec<_>>::new();
    for case in cases {
        if let (Some(program), Some(value)) = (&case.program, value(case)) {
            lines.entry(program.clone()).or_default().push((case.n as i32, value));
        }
    }
    lines.into_iter().collect()
}

/// The lines through `points`, without those that are single points, unless all are.
fn lines(points: impl Iterator<Item = (Label, usize, f64)>) -> Lines {
    let mut lines = BTreeMap::<Label, Vec<_>>::new();
    points.for_each(|(label, x, y)| lines.entry(label).or_default().push((x as i32, y)));
    lines.values_mut().for_each(|points| points.sort_by_key(|&(x, _)| x));
    if lines.values().any(|points| points.len() > 1) {
        lines.retain(|_, points| points.len() > 1);
    }
    lines.into_iter().map(|((name, number), points)| (format!("{name} {number}"), points)).collect()
}

/// The least and the greatest of all the x, and of all the y.
fn bounds(lines: &Lines) -> ([i32; 2], [f64; 2]) {
    lines
        .iter()
        .flat_map(|(_, points)| points)
        .fold(([i32::MAX, 0], [f64::MAX, 0.0]), |(xs, ys), &(x, y)| {
            ([xs[0].min(x), xs[1].max(x)], [ys[0].min(y), ys[1].max(y)])
        })
}

fn draw_against_n(area: &Area, title: &str, lines: &Lines, label: fn(f64) -> String) -> Drawn {
    if lines.is_empty() {
        return Ok(());
    }
    let ([first, last], [least, most]) = bounds(lines);
    // Room above the lines, so that the legend hides none of them.
    let legend_share = (0.07 * lines.len() as f64).min(0.5);
    let bottom = least / 2.0;
    let top = bottom * (2.0 * most / bottom).powf(1.0 / (1.0 - legend_share));
    let mut chart =
        frame(area, title).build_cartesian_2d(first - 1..last + 1, (bottom..top).log_scale())?;
    (chart.configure_mesh().x_desc("n").y_label_formatter(&|&value| label(value)))
        .light_line_style(TRANSPARENT)
        .max_light_lines(1)
        .label_style((FONT, 15))
        .draw()?;
    plot::lines(&mut chart, lines.clone(), 0, SeriesLabelPosition::UpperLeft)
}

fn draw_speedups(area: &Area, cases: &[Case], first_color: usize) -> Drawn {
    let mut lines = lines(cases.iter().filter_map(|case| {
        let ours = case.ours.as_ref()?;
        let label = (format!("{}, {}, n =", ours.engine, ours.kernel), case.n);
        Some((label, ours.threads, case.summary.speedup?))
    }));
    lines.retain(|(_, points)| points.len() > 1);
    if lines.is_empty() {
        let style = TextStyle::from((FONT, 18));
        return area.draw_text("For speed-ups, give 1 and more to --threads.", &style, (100, 200));
    }
    let ([_, threads], [_, best]) = bounds(&lines);
    // Ticks at the threads that were timed, as far as their labels have room.
    let timed: BTreeSet<i32> =
        lines.iter().flat_map(|(_, points)| points).map(|&(threads, _)| threads).collect();
    let mut ticks: Vec<i32> = timed.into_iter().collect();
    ticks.dedup_by(|later, earlier| 16 * (*later - *earlier) < threads - 1);
    let mut chart = frame(area, "Speed-up over one thread (gray: ideal)").build_cartesian_2d(
        (1..threads).with_key_points(ticks),
        0.0..1.25 * best.max(threads.into()),
    )?;
    chart
        .configure_mesh()
        .x_desc("threads")
        .light_line_style(TRANSPARENT)
        .max_light_lines(1)
        .label_style((FONT, 15))
        .draw()?;
    chart.draw_series(LineSeries::new([(1, 1.0), (threads, threads.into())], BLACK.mix(0.4)))?;
    plot::lines(&mut chart, lines, first_color, SeriesLabelPosition::UpperLeft)
}
