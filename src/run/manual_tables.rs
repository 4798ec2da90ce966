//! The tables of `docs/long-counts.md` that follow from the plans alone. A test that fails here prints
//! the table to paste.

use super::capacity::Demand;
use crate::engine::Job;
use crate::ledger::Ledger;
use crate::{Board, Engine};

const PAGE: &str = include_str!("../../docs/long-counts.md");

fn job(size: usize) -> Job {
    Job::new(&Board::new(size).unwrap(), Engine::ColorSplit, None).unwrap()
}

#[track_caller]
fn assert_page_has(rows: &[String]) {
    let has_row = |row: &String| PAGE.lines().any(|line| line == row);
    assert!(rows.iter().all(has_row), "\n{}\n", rows.join("\n"));
}

/// Rounded up to two digits or more.
fn gibibytes(bytes: u64) -> String {
    let gibibytes = bytes as f64 / f64::from(1 << 30);
    match gibibytes {
        ..1.0 => format!("{:.2}", (100.0 * gibibytes).ceil() / 100.0),
        ..10.0 => format!("{:.1}", (10.0 * gibibytes).ceil() / 10.0),
        _ => format!("{}", gibibytes.ceil()),
    }
}

#[test]
fn the_manual_has_the_memory_of_each_size() {
    let row = |size: usize| {
        let job = job(size);
        let one_thread = super::demand_of_one_thread(job.plan(), &Ledger::new(job.plan().units()));
        let needs = [1, 8, 16, 32, 64, 128].map(|threads| {
            let demand = Demand {
                wanted_threads: threads,
                ..one_thread
            };
            gibibytes(demand.preferred().total_bytes)
        });
        format!("| {size} | {} |", needs.join(" | "))
    };
    assert_page_has(&[20, 22, 23, 24, 25, 26, 27, 28, 29, 30].map(row));
}

#[test]
fn the_manual_has_the_balance_of_shards() {
    let row = |size: usize| {
        let job = job(size);
        let ledger = Ledger::new(job.plan().units());
        let cost = |part| ledger.cost_of(part, job.plan()).total;
        let costs: Vec<f64> = ledger.all_parts().into_iter().map(cost).collect();
        let longest_over_mean = [1, 5, 20, 50].map(|parts_each| {
            let shards = costs.len() / parts_each;
            let cost_of_shard = |shard| costs.iter().skip(shard).step_by(shards).sum::<f64>();
            let longest = (0..shards).map(cost_of_shard).fold(0.0, f64::max);
            let mean = costs.iter().sum::<f64>() / shards as f64;
            format!("{:.1}×", longest / mean)
        });
        format!(
            "| {size} | {} | {} |",
            costs.len(),
            longest_over_mean.join(" | ")
        )
    };
    assert_page_has(&[24, 26, 27, 28].map(row));
}
