//! Sampling the time of a unit.

use super::ColorSplit;
use super::numbering::lines::COLORS;
use super::scope::{Quarter, Side};
use super::tuning::{LEAST_SAMPLE_SECONDS, SHORT_UNIT};
use super::unit::OpenUnit;
use crate::engine::{Plan, Stop, UnitTime, timed};
use crate::simd::Backend;

pub(super) fn of_unit(
    plan: &ColorSplit,
    number: u64,
    backend: Backend,
    stop: &Stop,
) -> Option<UnitTime> {
    if plan.cost(number) < SHORT_UNIT {
        let (tasks, opening) = timed(|| {
            let tasks = plan.open(number, backend, stop)?;
            (0..tasks.preparing).try_for_each(|task| tasks.count(task).map(drop))?;
            Some(tasks)
        })?;
        let (_, tasks) = timed(|| {
            (tasks.preparing..tasks.len()).try_for_each(|task| tasks.count(task).map(drop))
        })?;
        return Some(UnitTime { opening, tasks });
    }
    let Some(unit) = plan.open_unit(number, backend, stop) else {
        return Some(UnitTime::default());
    };
    let (mut time, mut random) = (UnitTime::default(), fastrand::Rng::new());
    for color in COLORS {
        // One quarter stands for its color. It is drawn with the odds of its tallies.
        let quarters = || {
            unit.quarters
                .iter()
                .copied()
                .enumerate()
                .filter(|(_, quarter)| quarter.color == color)
        };
        let sliced = |quarter| groups(&unit, quarter, Side::Sliced);
        let tallies = |quarter| sliced(quarter) * groups(&unit, quarter, Side::Listed);
        let all_tallies: u64 = quarters().map(|(_, quarter)| tallies(quarter)).sum();
        let (point, mut so_far) = (random.u64(..all_tallies), 0);
        let (index, quarter) = quarters().find(|&(_, quarter)| {
            so_far += tallies(quarter);
            so_far > point
        })?;
        let sample = of_quarter(&unit, index, &mut random)?;
        let all_sliced: u64 = quarters().map(|(_, quarter)| sliced(quarter)).sum();
        time.opening += sample.opening * all_sliced as f64 / sliced(quarter) as f64;
        time.tasks += sample.tasks * all_tallies as f64 / tallies(quarter) as f64;
    }
    // The products need all the quarters, and are too small a part to be worth that.
    time.tasks /= 1.0 - plan.costs.share_of_products(unit.scope.terms.class);
    Some(time)
}

fn groups(unit: &OpenUnit, quarter: Quarter, side: Side) -> u64 {
    unit.scope
        .sets(quarter, side)
        .iter()
        .map(|sets| sets.len() as u64)
        .product()
}

/// The time to slice a quarter, and that of all its joins.
fn of_quarter(unit: &OpenUnit, quarter: usize, random: &mut fastrand::Rng) -> Option<UnitTime> {
    let ((), opening) = timed(|| unit.prepare(quarter))?;
    let mut joins: Vec<_> = unit
        .listings()
        .filter_map(|task| {
            Some((
                *task.iter().find(|join| join.quarter == quarter)?,
                task.len(),
            ))
        })
        .collect();
    random.shuffle(&mut joins);
    let (mut sampled, mut seconds) = (0, 0.0);
    for (index, &(join, sharing)) in joins.iter().enumerate() {
        let (mut half, listing) = timed(|| unit.list(join))?;
        let ((tallies, _), joining) = timed(|| unit.join(join, &mut half))?;
        let time = listing / sharing as f64 + joining;
        unit.spares.give_back([(quarter, tallies)]);
        // The first join also pays for fresh memory, so it counts only if it is the only one.
        (sampled, seconds) = if index == 1 {
            (1, time)
        } else {
            (sampled + 1, seconds + time)
        };
        if index > 0 && seconds > (opening / 2.0).max(LEAST_SAMPLE_SECONDS) {
            break;
        }
    }
    Some(UnitTime {
        opening,
        tasks: seconds * joins.len() as f64 / f64::from(sampled),
    })
}
