//! A score's rate against time, and a league as bars.

use super::render::{league_notes, threads_name};
use super::report::{Report, Samples};
use super::workload;
use crate::common::failure::Outcome;
use crate::common::output::plot::{self, FONT, PlotFile};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub fn rates(file: &PlotFile, report: &Report) -> Outcome {
    let (single, all) = (&report.single_thread_samples, &report.all_threads_samples);
    let line = |threads, start: f64, samples: &Samples| {
        let middle = |interval: usize| start + (interval as f64 + 0.5) * samples.interval_seconds;
        (threads_name(threads), (0..).map(middle).zip(samples.points.iter().copied()).collect())
    };
    let top = 1.15 * single.points.iter().chain(&all.points).copied().fold(1.0, f64::max);
    let [machine, build] = report.machine.lines();
    file.write(480, &[workload::UNIT.into(), machine, build], |area| {
        let mut chart = plot::frame(area, &plot::text(&report.label, 80))
            .build_cartesian_2d(0.0..single.seconds() + all.seconds(), 0.0..top)?;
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

/// Two bars for each report. They carry their numbers, so there is no axis.
pub fn league(file: &PlotFile, league: &[Report]) -> Outcome {
    const TOP: i32 = 56;
    const BAR: i32 = 20;
    const ROW: i32 = 2 * BAR + 14;
    const LEFT: i32 = 360;
    const LONGEST: f64 = 560.0;
    let scores = league.iter().flat_map(|report| [report.all_threads, report.single_thread]);
    let best = scores.fold(0.0, f64::max);
    let style = |side| TextStyle::from((FONT, 16)).pos(Pos::new(side, VPos::Center));
    file.write((TOP + ROW * league.len() as i32) as u32, &league_notes(league), |area| {
        area.draw_text(
            "nqueens score, in points: higher is better",
            &(FONT, 22).into(),
            (LEFT, 16),
        )?;
        for (top, report) in (TOP..).step_by(ROW as usize).zip(league) {
            area.draw_text(
                &plot::text(&report.label, 42),
                &style(HPos::Right),
                (LEFT - 10, top + BAR),
            )?;
            let bars = [
                (top, report.threads, report.all_threads, 1),
                (top + BAR, 1, report.single_thread, 0),
            ];
            for (top, threads, score, series) in bars {
                let right = LEFT + (LONGEST * score / best) as i32;
                area.draw(&Rectangle::new(
                    [(LEFT, top), (right, top + BAR - 2)],
                    plot::color(series).filled(),
                ))?;
                let text = format!("{score:.1} on {}", threads_name(threads));
                area.draw_text(&text, &style(HPos::Left), (right + 6, top + BAR / 2))?;
            }
        }
        Ok(())
    })
}
