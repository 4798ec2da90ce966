//! Time against n, and speed-up against threads, as one SVG.

use super::report::{Case, Report};
use crate::failure::{Failure, Outcome};
use crate::output::one_line;
use crate::progress::span;
use plotters::coord::{Shift, ranged1d::Ranged};
use plotters::prelude::*;
use std::collections::BTreeMap;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
type Lines = BTreeMap<String, Vec<(i32, f64)>>;

const FONT: &str = "sans-serif";
/// Okabe and Ito's colors, which stay apart under color blindness.
const COLORS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

pub fn draw(report: &Report) -> Outcome<String> {
    let mut svg = String::new();
    let mut paint = || -> Drawn {
        let sheet = SVGBackend::with_string(&mut svg, (1100, 480)).into_drawing_area();
        sheet.fill(&WHITE)?;
        let charts =
            sheet.margin(8, 0, 0, 0).titled(&one_line(&report.machine.to_string()), (FONT, 18))?;
        let (left, right) = charts.split_horizontally(550);
        times(&left, &report.cases)?;
        speedups(&right, &report.cases)?;
        sheet.present()
    };
    paint().map_err(|cause| Failure::usage(format!("cannot draw the plot: {cause}")))?;
    Ok(svg)
}

/// The lines through `points`, without those that are single points, unless all are.
fn lines(points: impl Iterator<Item = (String, usize, f64)>) -> Lines {
    let mut lines = Lines::new();
    points.for_each(|(label, x, y)| lines.entry(label).or_default().push((x as i32, y)));
    lines.values_mut().for_each(|points| points.sort_by_key(|&(x, _)| x));
    if lines.values().any(|points| points.len() > 1) {
        lines.retain(|_, points| points.len() > 1);
    }
    lines
}

/// The least and the greatest of all the x, and of all the y.
fn bounds(lines: &Lines) -> ([i32; 2], [f64; 2]) {
    lines.values().flatten().fold(([i32::MAX, 0], [f64::MAX, 0.0]), |(xs, ys), &(x, y)| {
        ([xs[0].min(x), xs[1].max(x)], [ys[0].min(y), ys[1].max(y)])
    })
}

fn frame<'a, 'b>(area: &'a Area<'b>, title: &str) -> ChartBuilder<'a, 'b, SVGBackend<'b>> {
    let mut frame = ChartBuilder::on(area);
    frame.caption(title, (FONT, 22)).margin(16).x_label_area_size(44).y_label_area_size(64);
    frame
}

fn times(area: &Area, cases: &[Case]) -> Drawn {
    let lines = lines(cases.iter().map(|case| {
        let label = format!("{}, {}, threads {}", case.engine, case.kernel, case.threads);
        (label, case.n, case.summary.median_seconds)
    }));
    let ([first, last], [least, most]) = bounds(&lines);
    let mut chart = frame(area, "Median time")
        .build_cartesian_2d(first - 1..last + 1, (least / 4.0..most * 4.0).log_scale())?;
    (chart.configure_mesh().x_desc("n").y_label_formatter(&|&seconds| span(seconds)))
        .light_line_style(TRANSPARENT)
        .max_light_lines(1)
        .label_style((FONT, 15))
        .draw()?;
    series(&mut chart, &lines)
}

fn speedups(area: &Area, cases: &[Case]) -> Drawn {
    let mut lines = lines(cases.iter().filter_map(|case| {
        let label = format!("{}, {}, n = {}", case.engine, case.kernel, case.n);
        Some((label, case.threads, case.summary.speedup?))
    }));
    lines.retain(|_, points| points.len() > 1);
    if lines.is_empty() {
        let style = TextStyle::from((FONT, 18));
        return area.draw_text("For speed-ups, give 1 and more to --threads.", &style, (100, 200));
    }
    let ([_, threads], [_, best]) = bounds(&lines);
    let mut chart = frame(area, "Speed-up over one thread (gray: ideal)")
        .build_cartesian_2d(0..threads + 1, 0.0..1.25 * best.max(threads.into()))?;
    chart
        .configure_mesh()
        .x_desc("threads")
        .light_line_style(TRANSPARENT)
        .max_light_lines(1)
        .label_style((FONT, 15))
        .draw()?;
    chart.draw_series(LineSeries::new([(1, 1.0), (threads, threads.into())], BLACK.mix(0.4)))?;
    series(&mut chart, &lines)
}

fn series<'a, 'b: 'a, X: Ranged<ValueType = i32>, Y: Ranged<ValueType = f64>>(
    chart: &mut ChartContext<'a, SVGBackend<'b>, Cartesian2d<X, Y>>,
    lines: &Lines,
) -> Drawn {
    for ((label, points), &color) in lines.iter().zip(COLORS.iter().cycle()) {
        let style = color.filled().stroke_width(2);
        (chart.draw_series(LineSeries::new(points.clone(), style).point_size(4))?.label(label))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    (chart.configure_series_labels().position(SeriesLabelPosition::UpperLeft))
        .label_font((FONT, 15))
        .background_style(WHITE.mix(0.85))
        .draw()
}
