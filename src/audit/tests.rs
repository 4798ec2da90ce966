use super::recount::{Recounter, draw, favoring_cheap};
use super::*;
use crate::Counter;
use crate::engine::{Plan, Probe, SelfChecks, Stop, Subtotal, Tasks, UnitTime};
use crate::ledger::Ledger;
use crate::simd::Backend;

#[test]
fn parts_are_drawn_by_their_share_and_none_is_out_of_reach() {
    let mut ledger = Ledger::new(4);
    for (part, sum) in [(0, 0), (1, 100), (3, 900)] {
        ledger.record(part, part as u64, Subtotal { sum, steps: 0 });
    }
    let mut firsts = [0; 4];
    (0..1000).for_each(|seed| firsts[draw(&ledger, seed)[0]] += 1);
    assert!(
        matches!(firsts, [5..40, 80..150, 0, 820..910]),
        "{firsts:?}"
    );
}

/// A real plan whose method fails every test of it. Its unit 0 costs little.
struct Faulty<'a>(&'a dyn SelfChecks);

impl Plan for Faulty<'_> {
    fn units(&self) -> u64 {
        self.0.units()
    }

    fn open<'a>(&'a self, unit: u64, backend: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        self.0.open(unit, backend, stop)
    }

    fn cost(&self, unit: u64) -> f64 {
        if unit == 0 { 0.4 } else { 1.0 }
    }
}

impl crate::engine::TunedPlan for Faulty<'_> {
    fn time(&self, _: u64, _: Backend, _: &Stop) -> Option<UnitTime> {
        None
    }
}

impl SelfChecks for Faulty<'_> {
    fn recount<'a>(&'a self, _: u64, _: &'a Stop) -> Option<Tasks<'a>> {
        Some(Tasks::one(|| Some(Subtotal { sum: 1, steps: 0 })))
    }
    fn check_weights(&self, _: &Stop) -> Option<Probe> {
        Some(Probe::Differed("bad weights".into()))
    }

    fn check_tally(&self, _: u64, _: Backend, _: &Stop) -> Option<Probe> {
        Some(Probe::Differed("bad tally".into()))
    }
}

#[test]
fn a_fault_of_the_method_escapes_the_engine_and_no_other_check() {
    let folder = tempfile::tempdir().unwrap();
    let counter = Counter::new(Board::new(11).unwrap())
        .checkpoint(folder.path())
        .threads(1);
    counter.run().unwrap();
    let (saved, runner) = (
        Checkpoints::open([folder.path()]).unwrap(),
        counter.runner().unwrap(),
    );
    let (plan, clock) = (
        Faulty(saved.job.tuned_plan("").unwrap()),
        Clock::start(&runner, Instant::now(), None),
    );
    assert_eq!(
        favoring_cheap(&[4, 3, 2, 0], saved.ledger(), &plan),
        [4, 0, 3, 2]
    );

    let mut evidence = Evidence::new(&saved, &runner, Some(3), 1).unwrap();
    evidence.plan = &plan;
    evidence.recount(clock, Recounter::Engine).unwrap();
    assert!(AuditReport::new(&evidence, false).verdict().is_ok());

    evidence.test_method(clock).unwrap();
    evidence.recount(clock, Recounter::Plain).unwrap();
    let problems = AuditReport::new(&evidence, false)
        .verdict()
        .unwrap_err()
        .to_string();
    assert!(problems.starts_with("bad weights; bad tally; ") && problems.ends_with("gives 1"));
}
