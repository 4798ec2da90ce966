//! How much of the machine's CPU time goes to other programs.

use std::time::{Duration, Instant};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// A shorter time tells nothing.
pub const SHORTEST: Duration = Duration::from_millis(450);

/// The result of `work`, and the share that others took meanwhile. Our children are among those.
pub fn during<T>(work: impl FnOnce() -> T) -> (T, Option<f64>) {
    let mut system = System::new();
    let (before, started) = (refresh(&mut system), Instant::now());
    let (result, elapsed) = (work(), started.elapsed());
    let own = refresh(&mut system)
        .zip(before)
        .map(|(after, before)| after - before);
    let cpu_seconds = elapsed.as_secs_f64() * system.cpus().len().max(1) as f64;
    let all = f64::from(system.global_cpu_usage()) / 100.0;
    (
        result,
        own.filter(|_| elapsed >= SHORTEST)
            .map(|own| (all - own / cpu_seconds).clamp(0.0, 1.0)),
    )
}

/// Reads the machine's CPU times, and returns this process's own seconds.
fn refresh(system: &mut System) -> Option<f64> {
    system.refresh_cpu_usage();
    let own = sysinfo::get_current_pid().ok()?;
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, wanted);
    Some(system.process(own)?.accumulated_cpu_time() as f64 / 1e3)
}
