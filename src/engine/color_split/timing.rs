//! Sampling the time of a unit.

use super::cost::Costs;
use super::numbering::lines::{COLORS, Color};
use super::scope::{Quarter, Side};
use super::tuning::LEAST_SAMPLE_SECONDS;
use super::unit::{Join, UnitWork};
use super::workspace::Workspace;
use crate::engine::{Tasks, UnitTime, timed};
use fastrand::Rng;

/// Times a short unit by counting all of it. `open` gives its tasks.
pub(super) fn in_full<'a>(open: impl FnOnce() -> Option<Tasks<'a>>) -> Option<UnitTime> {
    let (tasks, opening) = timed(|| {
        let tasks = open()?;
        tasks.count_bundles(&tasks.preparing)?;
        Some(tasks)
    })?;
    let (_, counting) = timed(|| tasks.count_bundles(&tasks.counting))?;
    Some(UnitTime {
        opening,
        tasks: counting,
    })
}

/// Times a long unit by some joins of one quarter of each color.
pub(super) fn by_sample(unit: &UnitWork, costs: &Costs) -> Option<UnitTime> {
    let mut random = Rng::new();
    let mut time = UnitTime::default();
    for color in COLORS {
        let of_color = of_color(unit, color, &mut random)?;
        time.opening += of_color.opening;
        time.tasks += of_color.tasks;
    }
    // The products need all the quarters, and are too small a part to be worth that.
    time.tasks /= 1.0 - costs.share_of_products(unit.scope.terms.class);
    Some(time)
}

/// One quarter stands for its color. It is drawn with the odds of its tallies.
fn of_color(unit: &UnitWork, color: Color, random: &mut Rng) -> Option<UnitTime> {
    let groups = |quarter, side| {
        let [rows, columns] = unit.scope.sets(quarter, side);
        (rows.len() * columns.len()) as u64
    };
    let sliced = |quarter: Quarter| groups(quarter, Side::Sliced);
    let tallies = |quarter: Quarter| sliced(quarter) * groups(quarter, Side::Listed);
    let quarters = || {
        let all = unit.quarters.iter().copied();
        all.filter(|quarter| quarter.color == color)
    };
    let all_sliced: u64 = quarters().map(sliced).sum();
    let all_tallies: u64 = quarters().map(tallies).sum();

    let point = random.u64(..all_tallies);
    let mut running_total = 0;
    let drawn = quarters().find(|&quarter| {
        running_total += tallies(quarter);
        running_total > point
    })?;
    let sample = of_quarter(unit, unit.index_of(drawn), random)?;
    Some(UnitTime {
        opening: sample.opening * all_sliced as f64 / sliced(drawn) as f64,
        tasks: sample.tasks * all_tallies as f64 / tallies(drawn) as f64,
    })
}

/// The time to slice a quarter, and that of all its joins.
fn of_quarter(unit: &UnitWork, quarter: usize, random: &mut Rng) -> Option<UnitTime> {
    let ((), opening) = timed(|| unit.prepare(quarter))?;
    let has_quarter = |task: &&[Join]| task.iter().any(|join| join.quarter == quarter);
    let mut tasks: Vec<&[Join]> = unit.listings().filter(has_quarter).collect();
    random.shuffle(&mut tasks);

    let enough_seconds = (opening / 2.0).max(LEAST_SAMPLE_SECONDS);
    // The first join also pays for fresh memory, so it counts only if it is the only one.
    let first_seconds = of_join(unit, tasks[0], quarter)?;
    let (mut sampled, mut seconds) = (0, 0.0);
    for task in &tasks[1..] {
        seconds += of_join(unit, task, quarter)?;
        sampled += 1;
        if seconds > enough_seconds {
            break;
        }
    }
    let mean = match sampled {
        0 => first_seconds,
        _ => seconds / f64::from(sampled),
    };
    Some(UnitTime {
        opening,
        tasks: mean * tasks.len() as f64,
    })
}

/// The seconds of a task's join with `quarter`, and of that join's share of the listing.
fn of_join(unit: &UnitWork, task: &[Join], quarter: usize) -> Option<f64> {
    let join = *task.iter().find(|join| join.quarter == quarter)?;
    Workspace::of_this_thread(unit.context.pool, |workspace| {
        let (mut listing, listing_seconds) = timed(|| unit.list(join, workspace))?;
        let (_, joining_seconds) = timed(|| unit.join(join, &mut listing))?;
        Some(listing_seconds / task.len() as f64 + joining_seconds)
    })
}
