use super::budget::TimeBudget;
use super::coverage::percent;
use super::evidence::Evidence;
use super::recount::Recounter;
use super::sample::{SavedPart, draw, favoring_cheap};
use super::{Audit, AuditReport};
use crate::engine::{Plan, Probe, SelfChecks, Stop, Subtotal, Tasks, TunedPlan, UnitTime};
use crate::simd::Backend;
use crate::{Board, Checkpoints, Counter, Engine, ErrorKind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use tempfile::TempDir;

fn part(number: usize, claimed_sum: u128, cost: f64) -> SavedPart {
    SavedPart {
        number,
        units: 0..1,
        claimed_sum,
        cost,
    }
}

/// A finished count of the empty board, and the folder that it is saved in.
fn counted(size: usize, engine: Engine) -> (Counter<'static>, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let counter = Counter::new(Board::new(size).unwrap())
        .engine(engine)
        .checkpoint(folder.path())
        .threads(1);
    counter.run().unwrap();
    (counter, folder)
}

#[test]
fn a_part_is_drawn_by_its_work_and_its_sum_so_one_saved_as_0_cannot_hide() {
    // The means of each part's two shares are 40%, 10% and 50%.
    let parts = [part(0, 0, 8.0), part(1, 100, 1.0), part(2, 900, 1.0)];
    let mut times_first = [0; 3];
    for seed in 0..1000 {
        times_first[draw(&parts, seed)[0].number] += 1;
    }
    assert!(
        matches!(times_first, [350..450, 70..130, 450..550]),
        "{times_first:?}"
    );
}

#[test]
fn a_cheap_part_goes_earlier_but_not_always_first() {
    let drawn = [
        part(4, 1, 1.0),
        part(3, 1, 1.0),
        part(2, 1, 1.0),
        part(0, 1, 0.4),
    ];
    let order: Vec<usize> = favoring_cheap(&drawn).iter().map(|it| it.number).collect();
    assert_eq!(order, [4, 0, 3, 2]);
}

#[test]
fn a_share_is_never_rounded_up_or_to_nothing() {
    let shown = [0.0, 1e-9, 0.17099, 0.999_999, 1.0].map(percent);
    assert_eq!(shown, ["0%", "under 0.1%", "17.0%", "99.9%", "100%"]);
}

#[test]
fn the_share_follows_the_costs_of_the_plan() {
    let (counter, folder) = counted(13, Engine::ColorSplit);
    let audit = Audit::open([folder.path()], 1).unwrap().sample(2);
    let report = counter.run_audit(&audit).unwrap();

    let plan = audit.counts[0].job.plan();
    assert_eq!(plan.units(), report.parts as u64);
    let total: f64 = (0..plan.units()).map(|unit| plan.cost(unit)).sum();
    let parts = report.recounted_parts.iter();
    let recounted: f64 = parts.map(|&part| plan.cost(part as u64)).sum();
    assert!((report.recounted_share - recounted / total).abs() < 1e-12);
    let share_of_parts = 2.0 / report.parts as f64;
    assert!((report.recounted_share - share_of_parts).abs() > 0.01);
}

#[test]
fn a_time_limit_too_long_for_the_clock_is_no_limit() {
    let (counter, folder) = counted(8, Engine::Bitmask);
    let audit = Audit::open([folder.path()], 1).unwrap();
    let report = counter.run_audit(&audit.within(Duration::MAX)).unwrap();
    assert_eq!(report.recounted_share, 1.0);
}

#[test]
fn an_error_of_the_runner_is_passed_on_and_not_taken_for_the_deadline() {
    let (_, folder) = counted(8, Engine::Bitmask);
    let audit = Audit::open([folder.path()], 1).unwrap();
    let cancelled = AtomicBool::new(false);
    let counter = Counter::new(audit.board().clone())
        .cancel_on(&cancelled)
        .on_progress(|_| cancelled.store(true, Ordering::Relaxed));
    let error = counter
        .run_audit(&audit.within(Duration::ZERO))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}

/// A real plan whose method fails every check of it.
struct FaultyMethod<'a>(&'a dyn SelfChecks);

impl Plan for FaultyMethod<'_> {
    fn units(&self) -> u64 {
        self.0.units()
    }

    fn open<'a>(&'a self, unit: u64, backend: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        self.0.open(unit, backend, stop)
    }
}

impl TunedPlan for FaultyMethod<'_> {
    fn time(&self, _: u64, _: Backend, _: &Stop) -> Option<UnitTime> {
        None
    }
}

impl SelfChecks for FaultyMethod<'_> {
    fn recount<'a>(&'a self, _: u64, _: &'a Stop) -> Option<Tasks<'a>> {
        Some(Tasks::one(|| Some(Subtotal { sum: 1, steps: 0 })))
    }

    fn check_weights(&self, _: &Stop) -> Option<Probe> {
        Some(Probe::Differed("bad weights".into()))
    }

    /// Only some trials fail, as with a real fault. The others must not hide them.
    fn check_tally(&self, seed: u64, _: Backend, _: &Stop) -> Option<Probe> {
        Some(match seed % 3 {
            0 => Probe::Differed("bad tally".into()),
            1 => Probe::Agreed,
            _ => Probe::NotApplicable,
        })
    }
}

#[test]
fn a_fault_of_the_method_escapes_the_engine_and_no_other_check() {
    let (counter, folder) = counted(11, Engine::Bitmask);
    let saved = Checkpoints::open([folder.path()]).unwrap();
    let runner = counter.runner().unwrap();
    let plan = FaultyMethod(saved.job.tuned_plan("be audited").unwrap());
    let unlimited = TimeBudget::new(Instant::now(), None);
    let mut evidence = Evidence::new(&saved, &runner, Some(3), 1).unwrap();
    evidence.plan = &plan;

    evidence.recount(Recounter::Engine, unlimited).unwrap();
    AuditReport::new(&evidence, false).verdict().unwrap();

    evidence.check_method(unlimited).unwrap();
    evidence.recount(Recounter::PlainSearch, unlimited).unwrap();
    let error = AuditReport::new(&evidence, false).verdict().unwrap_err();
    let problems = error.to_string();
    for expected in ["bad weights", "bad tally", "a recount gives 1"] {
        assert!(problems.contains(expected), "{problems}");
    }
}
