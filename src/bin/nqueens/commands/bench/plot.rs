//! Time against n, and speed-up against threads, as one SVG.

use super::report::{Case, Report};
use crate::common::failure::Outcome;
use crate::common::output::plot::{self, Area, Drawn, FONT, PlotFile, frame};
use crate::common::output::span::span;
use plotters::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

type Lines = Vec<(String, Vec<(i32, f64)>)>;
/// What a line's label starts with, and the number that it ends with.
type Label = (String, usize);

pub fn draw(file: &PlotFile, report: &Report) -> Outcome {
    let times = lines(report.cases.iter().map(|case| {
        let label = (format!("{}, {}, threads", case.engine, case.kernel), case.threads);
        (label, case.n, case.summary.median_seconds)
    }));
    file.write(460, &report.machine.lines(), |area| {
        let (left, right) = area.split_horizontally(plot::WIDTH / 2);
        draw_times(&left, &times)?;
        // The two panels have different series, so they share no color.
        draw_speedups(&right, &report.cases, times.len())
    })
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

fn draw_times(area: &Area, lines: &Lines) -> Drawn {
    let ([first, last], [least, most]) = bounds(lines);
    let mut chart = frame(area, "Median time")
        .build_cartesian_2d(first - 1..last + 1, (least / 4.0..most * 4.0).log_scale())?;
    (chart.configure_mesh().x_desc("n").y_label_formatter(&|&seconds| span(seconds)))
        .light_line_style(TRANSPARENT)
        .max_light_lines(1)
        .label_style((FONT, 15))
        .draw()?;
    plot::lines(&mut chart, lines.clone(), 0, SeriesLabelPosition::UpperLeft)
}

fn draw_speedups(area: &Area, cases: &[Case], first_color: usize) -> Drawn {
    let mut lines = lines(cases.iter().filter_map(|case| {
        let label = (format!("{}, {}, n =", case.engine, case.kernel), case.n);
        Some((label, case.threads, case.summary.speedup?))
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
