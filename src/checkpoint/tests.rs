use super::file::Store;
use super::merge::MergedFile;
use super::state::State;
use super::*;
use crate::board::Board;
use crate::engine::{Engine, Job, JobName, Subtotal};
use crate::error::{ErrorKind, Result};
use crate::ledger::{Ledger, PartRecord};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::path::Path;
use std::time::Duration;

/// A size with no known total, and with several units in each part.
fn job() -> Job {
    let board = Board::new(30).unwrap();
    Job::named(&JobName {
        board,
        engine: Engine::ColorSplit,
        plan_version: 2,
        split: None,
    })
    .unwrap()
}

/// Every unit of `part` is made up to hold this many solutions. In all that is past `u64`, near the
/// trend, and right modulo 8.
fn made_up(job: &Job, part: usize) -> u128 {
    8 * (42 * 10_u128.pow(18) / u128::from(job.plan().units()) + part as u128)
}

/// A shard that has come `share` of the way through each of its parts.
fn state(job: &Job, shard: Shard, share: f64) -> State {
    let mut state = State::new(job, shard);
    for part in state.parts() {
        let done = (state.ledger.units_left(&[part]) as f64 * share) as u64;
        let subtotal = Subtotal {
            sum: 12 * made_up(job, part) * u128::from(done),
            steps: done.into(),
        };
        assert!(state.ledger.restore(part, PartRecord { done, subtotal }));
    }
    state
}

fn merged(states: &[&State]) -> Checkpoints {
    let mut merged = Checkpoints::empty(states[0]).unwrap();
    for state in states {
        merged.add(state, MergedFile::default());
    }
    merged
}

fn merge(states: &[State]) -> Result<u128> {
    let merged = merged(&states.iter().collect::<Vec<_>>());
    merged.check_agreement()?;
    Ok(merged.total()?.solutions)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_split_order_and_copies_give_one_exact_total(
        count in 1..6_usize,
        copies in prop::collection::vec((0..99_usize, 1..6_usize, 0.0..1.0), 0..4),
        seed: u64,
    ) {
        let job = job();
        let copies = copies.iter().map(|&(number, count, share)| {
            state(&job, Shard::new(number % count + 1, count).unwrap(), share)
        });
        let mut states: Vec<State> = copies.collect();
        states.extend((1..=count).map(|number| state(&job, Shard::new(number, count).unwrap(), 1.0)));
        if states.len() > 1 {
            let error = merge(&states[..states.len() - 1]).unwrap_err();
            prop_assert_eq!(error.kind(), ErrorKind::Incomplete);
        }
        states.push(states[seed as usize % states.len()].clone());
        fastrand::Rng::with_seed(seed).shuffle(&mut states);
        let empty = Ledger::new(job.plan().units());
        let sum = |part| made_up(&job, part) * u128::from(empty.units_left(&[part]));
        let expected: u128 = empty.all_parts().into_iter().map(sum).sum();
        prop_assert!(expected > u64::MAX.into());
        prop_assert_eq!(merge(&states).unwrap(), expected);
    }
}

#[test]
fn records_that_disagree_are_found_in_any_order() {
    let job = job();
    let [whole, half] = [1.0, 0.5].map(|share| state(&job, Shard::WHOLE, share));
    let mut wrong = half.clone();
    let mut record = wrong.ledger.records()[7];
    record.subtotal.sum += 12;
    assert!(wrong.ledger.restore(7, record));
    for states in [[&whole, &half, &wrong], [&wrong, &whole, &half]] {
        let error = merge(&states.map(State::clone)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Mismatch);
        assert!(error.to_string().contains("part 7"), "{error}");
    }
}

#[test]
fn the_largest_file_reads_back_and_is_under_16_mib() {
    let mut state = State::new(
        &Job::new(&Board::new(32).unwrap(), Engine::Auto, None).unwrap(),
        Shard::WHOLE,
    );
    for part in state.parts() {
        let subtotal = Subtotal {
            sum: (1 << 104) - 1,
            steps: (1 << 104) - 1,
        };
        let done = state.ledger.units_left(&[part]);
        assert!(state.ledger.restore(part, PartRecord { done, subtotal }));
    }
    let text = format::write(&state);
    assert!(text.len() < 16 << 20);
    assert_eq!(format::read(text.as_bytes()).unwrap(), state);
}

/// A state that took `hours` on four cores.
fn timed(mut state: State, hours: f64) -> State {
    state.elapsed = Duration::from_secs_f64(3600.0 * hours);
    state.history.machines = vec![MachineTime::unnamed("avx2", 4, 3600.0 * hours)];
    state
}

#[test]
fn the_hours_left_go_by_the_pace_whatever_is_copied_or_counted_twice() {
    // Its units all cost the same.
    let job = Job::new(&Board::new(20).unwrap(), Engine::Bitmask, Some(2)).unwrap();
    let ninth = || timed(state(&job, Shard::new(1, 9).unwrap(), 1.0), 10.0);
    let (first, second) = (ninth(), ninth());
    for files in [&[&first][..], &[&first, &first], &[&first, &second]] {
        let missing = merged(files).total().unwrap_err().to_string();
        assert!(
            missing.contains("11.1% of") && missing.contains("about 320 core-hours"),
            "{missing}"
        );
    }
}

#[test]
fn only_whole_parts_of_files_that_were_begun_apart_are_counted_twice() {
    let (job, shard) = (job(), Shard::new(7, 1 << 14).unwrap());
    let [first, second, half] = [1.0, 1.0, 0.5].map(|share| state(&job, shard, share));
    let mut old = second.clone();
    old.history.origin = None;
    let twice = |other| merged(&[&first, other]).histories.counted_twice().len();
    assert_eq!([&second, &first, &half, &old].map(twice), [4, 0, 0, 0]);
}

fn small_request(shard: Shard) -> Request {
    Request {
        board: Board::new(8).unwrap(),
        engine: Engine::Bitmask,
        split_rows: Some(2),
        plan_version: None,
        shard,
    }
}

fn fresh_state(shard: Shard) -> State {
    State::new(&small_request(shard).job().unwrap(), shard)
}

fn files_in(folder: &Path) -> usize {
    folder.read_dir().unwrap().count()
}

#[test]
fn a_new_checkpoint_first_appears_when_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let fresh = fresh_state(Shard::WHOLE);

    let (store, _) = Store::open(&path, &fresh).unwrap();
    assert!(store.is_new());
    let lock_path = folder.path().join(".file.lock");
    assert!(lock::LockFile::take(&lock_path).is_none());
    drop(store);
    assert_eq!(files_in(folder.path()), 0);

    let (store, state) = Store::open(&path, &fresh).unwrap();
    store.save(&state).unwrap();
    drop(store);
    let (store, state) = Store::open(&path, &fresh_state(Shard::WHOLE)).unwrap();
    assert!(!store.is_new());
    assert_eq!(state, fresh);
}

#[test]
fn a_shard_with_no_work_is_saved_as_soon_as_it_is_opened() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let empty = fresh_state(Shard::new(999, 999).unwrap());
    Store::open(&path, &empty).unwrap();
    assert_eq!(load::read_state(&path).unwrap(), empty);
}

#[test]
fn a_checkpoint_that_could_not_be_saved_is_refused_when_it_is_opened() {
    let folder = tempfile::tempdir().unwrap();
    // The name is within the usual limit of 255 bytes, but that of its hidden copy is not.
    let path = folder.path().join("x".repeat(250));
    let error = Store::open(&path, &fresh_state(Shard::WHOLE))
        .err()
        .unwrap();
    assert!(error.to_string().starts_with("cannot create"), "{error}");
    assert_eq!(files_in(folder.path()), 0);
}

#[test]
fn a_saved_shard_fixes_the_plan_of_its_neighbors() {
    let folder = tempfile::tempdir().unwrap();
    let second = small_request(Shard::new(2, 2).unwrap());
    let job = second.job().unwrap();
    let is_fixed = || folder::neighbors_fix_the_plan(folder.path(), &second, &job.name);
    assert!(!is_fixed());

    let first = fresh_state(Shard::new(1, 2).unwrap());
    std::fs::write(folder.path().join("first"), format::write(&first)).unwrap();
    assert!(is_fixed());
}
