//! A panel of lines.

use super::style::{Area, Drawn, FONT, color, text};
use crate::show::plot::{Axes, Line};
use plotters::chart::SeriesLabelPosition::{LowerRight, UpperLeft};
use plotters::coord::ranged1d::{Ranged, ValueFormatter};
use plotters::prelude::*;

type Chart<'a, 'b, X, Y> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<X, Y>>;

/// `labels` are those that the sheet has given a color so far.
pub fn draw(
    area: &Area,
    title: &str,
    axes: Axes,
    lines: &[Line],
    labels: &mut Vec<String>,
) -> Drawn {
    let points = || lines.iter().flat_map(|line| line.points.iter().copied());
    let [first, last] = bounds(points().map(|(x, _)| x));
    let [least, most] = bounds(points().map(|(_, y)| y));
    let mut frame = ChartBuilder::on(area);
    frame.caption(text(title, 80), (FONT, 22)).margin(16);
    frame.x_label_area_size(44).y_label_area_size(64);
    match axes {
        Axes::Sizes(spell) => {
            // Room above the lines, so that the legend hides none of them.
            let legend_share = (0.07 * lines.len() as f64).min(0.5);
            let bottom = least / 2.0;
            let top = bottom * (2.0 * most / bottom).powf(1.0 / (1.0 - legend_share));
            let sizes = first as i32 - 1..last as i32 + 1;
            let mut chart = frame.build_cartesian_2d(sizes, (bottom..top).log_scale())?;
            mesh(&mut chart, ["n", ""], spell)?;
            series(&mut chart, lines, |n| n as i32, labels, UpperLeft)
        }
        Axes::Threads => {
            let (threads, top) = (last as i32, 1.25 * most.max(last));
            let mut chart = frame.build_cartesian_2d(1..threads, 0.0..top)?;
            mesh(&mut chart, ["threads", ""], |speedup| {
                format!("{}×", speedup as f32)
            })?;
            chart.draw_series(LineSeries::new([(1, 1.0), (threads, last)], BLACK.mix(0.4)))?;
            series(
                &mut chart,
                lines,
                |threads| threads as i32,
                labels,
                UpperLeft,
            )
        }
        Axes::Seconds => {
            // The points stand in the middle of their intervals.
            let (end, top) = (last + first.min(last), 1.15 * most.max(1.0));
            let mut chart = frame.build_cartesian_2d(0.0..end.max(1e-6), 0.0..top)?;
            mesh(&mut chart, ["seconds", "points"], |points| {
                format!("{points:.0}")
            })?;
            series(&mut chart, lines, |seconds| seconds, labels, LowerRight)
        }
    }
}

/// The least and the greatest.
fn bounds(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, 0.0], |[least, most], value| {
        [least.min(value), most.max(value)]
    })
}

fn mesh<X, Y>(chart: &mut Chart<X, Y>, [x, y]: [&str; 2], spell: fn(f64) -> String) -> Drawn
where
    X: Ranged<ValueType: Copy + Into<f64>> + ValueFormatter<X::ValueType>,
    Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
{
    (chart.configure_mesh().x_desc(x).y_desc(y))
        .x_label_formatter(&|&x| (x.into() as f32).to_string())
        .y_label_formatter(&|&y| spell(y))
        .light_line_style(TRANSPARENT)
        .max_light_lines(1)
        .label_style((FONT, 15))
        .draw()
}

/// Draws the lines and their legend.
fn series<'a, 'b: 'a, X: Ranged<ValueType: Clone + 'static>, Y: Ranged<ValueType = f64>>(
    chart: &mut Chart<'a, 'b, X, Y>,
    lines: &[Line],
    to_x: fn(f64) -> X::ValueType,
    labels: &mut Vec<String>,
    legend_at: SeriesLabelPosition,
) -> Drawn {
    for Line { label, points } in lines {
        let number = labels
            .iter()
            .position(|known| known == label)
            .unwrap_or_else(|| {
                labels.push(label.clone());
                labels.len() - 1
            });
        let style = color(number).filled().stroke_width(2);
        let dot = if points.len() > 60 { 0 } else { 4 };
        let pieces = points.split(|(_, y)| y.is_nan()).flat_map(|piece| {
            LineSeries::new(piece.iter().map(|&(x, y)| (to_x(x), y)), style).point_size(dot)
        });
        (chart.draw_series(pieces)?.label(text(label, 48)))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    (chart.configure_series_labels().position(legend_at))
        .label_font((FONT, 15))
        .background_style(WHITE.mix(0.85))
        .draw()
}
