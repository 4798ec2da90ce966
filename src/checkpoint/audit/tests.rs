use super::recount::Route;
use super::*;
use crate::checkpoint::tests::frozen_job;
use crate::checkpoint::{Shard, State, format};
use crate::engine::{Plan, Probe, Stop, Subtotal, Tasks, TunedPlan, UnitTime};
use crate::ledger::{Ledger, Record};
use crate::simd::Backend;
use crate::{Counter, ErrorKind};
use tempfile::TempDir;

const Q28: u128 = 2_564_269_152_506_723_832;
const AMPLE: Duration = Duration::from_secs(100_000);

/// A folder with a finished count that is made up to give `total`.
fn made_up(size: usize, total: u128) -> TempDir {
    let mut state = State::new(&frozen_job(size), Shard::WHOLE);
    let parts = state.parts().len() as u128;
    for part in state.parts() {
        let share = total / parts + if part == 0 { total % parts } else { 0 };
        let subtotal = Subtotal { sum: 12 * share, steps: 1 };
        state.ledger.restore(part, Record { done: state.ledger.units_left(&[part]), subtotal });
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("made-up.ckpt"), format::write(&state)).unwrap();
    folder
}

/// The checks of the total alone.
fn quick_report(folder: &TempDir) -> AuditReport {
    let audit = Audit::open([folder.path()], 1).unwrap().sample(0);
    Counter::new(audit.board().clone()).run_audit(&audit).unwrap()
}

#[test]
fn a_wrong_total_past_27_fails_with_both_numbers_and_its_file() {
    for (size, total, words) in [
        (28, 1, ["got 1,", "reported value is 2564269152506723832"]),
        (28, Q28 + 8, ["2564269152506723840", "2564269152506723832"]),
        (30, (1 << 68) + 4, ["295147905179352825860 leaves 4", "call for 0"]),
    ] {
        let folder = made_up(size, total);
        let merged = Checkpoints::open([folder.path()]).unwrap().total().unwrap_err();
        let counter = Counter::new(Board::new(size).unwrap());
        let resumed = counter.checkpoint(folder.path().join("made-up.ckpt")).run().unwrap_err();
        for error in [merged, resumed, quick_report(&folder).verdict().unwrap_err()] {
            let text = error.to_string();
            assert_eq!(error.kind(), ErrorKind::Mismatch);
            assert!(
                words.iter().chain(&["made-up.ckpt"]).all(|word| text.contains(word)),
                "{text}"
            );
        }
        assert_eq!(quick_report(&folder).solutions, Some(total));
    }
}

#[test]
fn a_total_that_passes_past_27_is_not_called_known() {
    for (size, total, checks, words) in
        [(28, Q28, 2, "reported, not known"), (30, 1 << 68, 1, "No total is known")]
    {
        let report = quick_report(&made_up(size, total));
        assert!(report.verdict().is_ok() && report.checks.len() == checks);
        let coverage = report.coverage.join(" ");
        assert!(coverage.contains(words) && coverage.contains("65536 of 65536 parts, with 100%"));
    }
}

#[test]
fn an_audit_of_28_ends_with_its_time() {
    let folder = made_up(28, Q28);
    let audit = Audit::open([folder.path()], 1).unwrap().within(Duration::from_millis(300));
    let report = Counter::new(audit.board().clone()).run_audit(&audit).unwrap();
    assert!(report.coverage.iter().any(|sentence| sentence.starts_with("Not counted a second")));
}

#[test]
fn parts_are_drawn_by_their_share_and_none_is_out_of_reach() {
    let mut ledger = Ledger::new(4);
    for (part, sum) in [(0, 0), (1, 100), (3, 900)] {
        ledger.record(part, part as u64, Subtotal { sum, steps: 0 });
    }
    let mut firsts = [0; 4];
    for seed in 0..1000 {
        let all = draw(&ledger, 9, seed);
        assert!(all.len() == 3 && draw(&ledger, 2, seed) == all[..2]);
        firsts[all[0]] += 1;
    }
    assert!(matches!(firsts, [5..40, 80..150, 0, 820..910]), "{firsts:?}");
}

/// A real plan that claims to take `seconds` for a unit, and whose probes are made up.
struct Pretending<'a> {
    real: &'a dyn TunedPlan,
    seconds: f64,
    probe: fn() -> Probe,
}

impl Plan for Pretending<'_> {
    fn units(&self) -> u64 {
        self.real.units()
    }

    fn open<'a>(&'a self, unit: u64, backend: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        self.real.open(unit, backend, stop)
    }
}

impl TunedPlan for Pretending<'_> {
    fn recount<'a>(&'a self, unit: u64, stop: &'a Stop) -> Option<Tasks<'a>> {
        self.real.recount(unit, stop)
    }

    fn time(&self, _: u64, _: Backend, _: &Stop) -> Option<UnitTime> {
        Some(UnitTime { opening: 0.0, tasks: self.seconds })
    }

    fn check_weights(&self, _: &Stop) -> Option<Probe> {
        Some((self.probe)())
    }

    fn check_tally(&self, _: u64, _: Backend, _: &Stop) -> Option<Probe> {
        Some((self.probe)())
    }
}

/// Audits three parts of a true count. It returns how many went each route, and the probes' checks.
fn pretend(seconds: f64, probe: fn() -> Probe) -> ([usize; 2], Vec<Check>) {
    let folder = tempfile::tempdir().unwrap();
    let counter = Counter::new(Board::new(11).unwrap()).checkpoint(folder.path()).threads(1);
    counter.run().unwrap();
    let saved = Checkpoints::open([folder.path()]).unwrap();
    let mut recounts = Recounts::new(&saved).unwrap();
    let plan = Pretending { real: recounts.plan, seconds, probe };
    recounts.plan = &plan;
    let method = timed::audit(&counter.runner().unwrap(), AMPLE, &mut recounts, vec![0, 1, 2], 1);
    assert!(recounts.all_agree());
    ([Route::Plain, Route::Engine].map(|by| recounts.parts_by(by).len()), method.unwrap().checks)
}

#[test]
fn parts_go_by_the_plain_route_or_else_by_the_engine_or_not_at_all() {
    for (seconds, routes) in [(1.0, [3, 0]), (10_000.0, [0, 3]), (1e6, [0, 0])] {
        let (taken, checks) = pretend(seconds, || Probe::NotApplicable);
        assert_eq!((taken, checks.len()), (routes, 0));
    }
}

#[test]
fn each_probe_of_the_method_is_a_check() {
    let outcomes = |probe| -> Vec<(String, Option<String>)> {
        pretend(1.0, probe).1.into_iter().map(|check| (check.name, check.problem)).collect()
    };
    let expected = |tallies: usize, problem: Option<&str>| {
        ["test of the weights".into(), format!("random tallies, against a plain search: {tallies}")]
            .map(|name| (name, problem.map(String::from)))
    };
    assert_eq!(outcomes(|| Probe::Agreed), expected(64, None));
    assert_eq!(outcomes(|| Probe::Differed("3, not 4".into())), expected(1, Some("3, not 4")));
}
