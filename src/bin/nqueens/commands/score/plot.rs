//! A score's rate against time, and a league as bars.

use super::league::League;
use super::render::{notes, threads_name};
use super::report::{Report, Samples};
use super::{whole, workload};
use crate::common::failure::Outcome;
use crate::common::output::plot::{self, FONT, PlotFile};
use crate::common::output::span::span;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub fn rates(file: &PlotFile, report: &Report) -> Outcome {
    let (single, all) = (&report.single_thread_samples, &report.all_threads_samples);
    let line = |threads, start: f64, samples: &Samples| {
        let middle = |interval: usize| start + (interval as f64 + 0.5) * samples.interval_seconds;
        (threads_name(threads), (0..).map(middle).zip(samples.points.iter().copied()).collect())
    };
    let top = 1.15 * single.points.iter().chain(&all.points).copied().fold(1.0, f64::max);
    let end = (single.seconds() + all.seconds()).max(single.interval_seconds);
    let notes =
        [workload::UNIT.into()].into_iter().chain(notes(&report.machine, &report.conditions));
    file.write(480, &notes.collect::<Vec<_>>(), |area| {
        let mut chart = plot::frame(area, &plot::text(&report.label, 80))
            .build_cartesian_2d(0.0..end, 0.0..top)?;
        (chart.configure_mesh().x_desc("seconds").y_desc("points"))
            .x_label_formatter(&|seconds| format!("{}", *seconds as f32))
            .y_label_formatter(&|points| format!("{points:.0}"))
            .light_line_style(TRANSPARENT)
            .max_light_lines(1)
            .label_style((FONT, 15))
            .draw()?;
        let lines = [line(1, 0.0, single), line(report.threads, single.seconds(), all)];
        plot::lines(&mut chart, lines, 0, SeriesLabelPosition::LowerRight)
    })
}

/// A bar's length, its text, and the number of its color.
type Bar = (f64, String, usize);

pub fn league(file: &PlotFile, league: &League) -> Outcome {
    match league {
        League::Points(all) => {
            let rows = all.iter().map(|(_, report)| (&*report.label, points_bars(report)));
            bars(
                file,
                "nqueens score, in points: higher is better",
                rows.collect(),
                &league.notes(),
            )
        }
        League::Whole(all) => times(file, all.iter().map(|(_, report)| report), &league.notes()),
    }
}

pub fn time(file: &PlotFile, report: &whole::Report) -> Outcome {
    times(file, [report], &notes(&report.machine, &report.conditions).collect::<Vec<_>>())
}

fn points_bars(report: &Report) -> Vec<Bar> {
    let bar = |threads, score: Option<f64>, color| {
        score.map(|score| (score, format!("{score:.1} on {}", threads_name(threads)), color))
    };
    let both = [bar(report.threads, report.all_threads, 1), bar(1, report.single_thread, 0)];
    both.into_iter().flatten().collect()
}

fn times<'a>(
    file: &PlotFile,
    reports: impl IntoIterator<Item = &'a whole::Report>,
    notes: &[String],
) -> Outcome {
    let rows = reports.into_iter().map(|whole::Report { label, n, seconds, .. }| {
        (label.as_str(), vec![(*seconds, format!("{} at n = {n}", span(*seconds)), 1)])
    });
    bars(file, "nqueens score, one whole count: shorter is better", rows.collect(), notes)
}

/// Up to two bars for each label. They carry their numbers, so there is no axis.
fn bars(file: &PlotFile, title: &str, rows: Vec<(&str, Vec<Bar>)>, notes: &[String]) -> Outcome {
    const TOP: i32 = 56;
    const BAR: i32 = 20;
    const ROW: i32 = 2 * BAR + 14;
    const LEFT: i32 = 360;
    const LONGEST: f64 = 560.0;
    let most = rows.iter().flat_map(|(_, bars)| bars).map(|bar| bar.0).fold(0.0, f64::max);
    let style = |side| TextStyle::from((FONT, 16)).pos(Pos::new(side, VPos::Center));
    file.write((TOP + ROW * rows.len() as i32) as u32, notes, |area| {
        area.draw_text(title, &(FONT, 22).into(), (LEFT, 16))?;
        for (top, (label, bars)) in (TOP..).step_by(ROW as usize).zip(&rows) {
            let middle = top + BAR * bars.len() as i32 / 2;
            area.draw_text(&plot::text(label, 42), &style(HPos::Right), (LEFT - 10, middle))?;
            for (top, (length, text, color)) in (top..).step_by(BAR as usize).zip(bars) {
                let right = LEFT + (LONGEST * length / most) as i32;
                let corners = [(LEFT, top), (right, top + BAR - 2)];
                area.draw(&Rectangle::new(corners, plot::color(*color).filled()))?;
                area.draw_text(text, &style(HPos::Left), (right + 6, top + BAR / 2))?;
            }
        }
        Ok(())
    })
}
