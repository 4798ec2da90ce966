//! A panel of lines, for `bench` and for the rate of a score over time.

use super::axis::{ChartAxis, Extent};
use super::legend::Legend;
use super::style::{Area, DrawResult, FONT, fit_text};
use crate::show::plot::{Axes, LineChart, Series};
use plotters::prelude::*;
use plotters::series::DashedLineSeries;

/// This many characters of a title fit.
const TITLE_LENGTH: usize = 80;
/// A line with more points has no dots on them, which would run together.
const MOST_DOTS: usize = 60;

type Canvas<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<ChartAxis, ChartAxis>>;

pub fn draw(area: &Area, chart: &LineChart, legend: &Legend) -> DrawResult {
    let points = chart.series.iter().flat_map(|series| &series.points);
    let x_extent = Extent::of(points.clone().map(|point| point.x));
    let y_extent = Extent::of(points.filter_map(|point| point.y));
    let x_axis = x_axis(chart.axes, x_extent);
    let y_axis = y_axis(chart.axes, x_extent, y_extent);

    let mut canvas = ChartBuilder::on(area)
        .caption(fit_text(&chart.title, TITLE_LENGTH), (FONT, 22))
        .margin(16)
        .x_label_area_size(44)
        .y_label_area_size(72)
        .build_cartesian_2d(x_axis.clone(), y_axis.clone())?;
    canvas
        .configure_mesh()
        .x_desc(x_axis.title)
        .y_desc(y_axis.title)
        .x_label_formatter(&|&x| (x_axis.spell)(x))
        .y_label_formatter(&|&y| (y_axis.spell)(y))
        .light_line_style(TRANSPARENT)
        .bold_line_style(BLACK.mix(0.12))
        .label_style((FONT, 15))
        .draw()?;
    if matches!(chart.axes, Axes::SpeedupByThreads) {
        draw_ideal(&mut canvas, x_extent.greatest)?;
    }
    for series in &chart.series {
        draw_series(&mut canvas, series, legend.color_of(&series.label))?;
    }
    Ok(())
}

fn x_axis(axes: Axes, x: Extent) -> ChartAxis {
    match axes {
        Axes::TimeBySize | Axes::FactorBySize => ChartAxis::sizes(x),
        Axes::TimeByThreads | Axes::SpeedupByThreads => ChartAxis::threads(x.greatest),
        // A point stands in the middle of its interval, so the first is half an interval in.
        Axes::PointsBySeconds => ChartAxis::from_zero("seconds", x.greatest + x.least),
    }
}

fn y_axis(axes: Axes, x: Extent, y: Extent) -> ChartAxis {
    match axes {
        Axes::TimeBySize | Axes::TimeByThreads => ChartAxis::times(y),
        Axes::FactorBySize => ChartAxis::factors(y),
        Axes::SpeedupByThreads => ChartAxis::speedups(y, x.greatest),
        Axes::PointsBySeconds => ChartAxis::from_zero("points", 1.15 * y.greatest),
    }
}

/// Draws the line on which the speed-up equals the number of threads.
fn draw_ideal(canvas: &mut Canvas, most_threads: f64) -> DrawResult {
    const DASH: u32 = 7;
    const SPACE: u32 = 5;
    let ends = [(1.0, 1.0), (most_threads, most_threads)];
    let style = BLACK.mix(0.5).stroke_width(2);
    canvas.draw_series(DashedLineSeries::new(ends, DASH, SPACE, style))?;
    Ok(())
}

fn draw_series(canvas: &mut Canvas, series: &Series, color: RGBAColor) -> DrawResult {
    let style = color.filled().stroke_width(2);
    let dot_radius = if series.points.len() > MOST_DOTS {
        0
    } else {
        4
    };
    for stretch in series.points.split(|point| point.y.is_none()) {
        let coordinates = stretch.iter().filter_map(|point| Some((point.x, point.y?)));
        canvas.draw_series(LineSeries::new(coordinates, style).point_size(dot_radius))?;
    }
    Ok(())
}
