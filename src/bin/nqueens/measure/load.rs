//! How much of the machine's CPU time goes to other programs while something is timed.
//! `bench`, `score` and `--estimate` use it to warn that their times are too long.

use std::time::{Duration, Instant};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// The system counts CPU time in coarse ticks, so a shorter measurement tells nothing.
pub const SHORTEST: Duration = Duration::from_millis(450);
/// A greater share for other programs earns a warning. An idle desktop stays below it.
const BUSY_SHARE: f64 = 0.1;

/// Does `work`, and returns its result with the share of all CPU time that other programs took
/// meanwhile. Our own child processes are among those. The share is unknown if the work was short.
pub fn during<T>(work: impl FnOnce() -> T) -> (T, Option<f64>) {
    let mut system = System::new();
    let own_before = read_cpu_times(&mut system);
    let started = Instant::now();
    let result = work();
    let elapsed = started.elapsed();
    let own_after = read_cpu_times(&mut system);

    let (Some(own_before), Some(own_after)) = (own_before, own_after) else {
        return (result, None);
    };
    if elapsed < SHORTEST {
        return (result, None);
    }
    let available_seconds = elapsed.as_secs_f64() * system.cpus().len().max(1) as f64;
    let own_share = (own_after - own_before) / available_seconds;
    let used_share = f64::from(system.global_cpu_usage()) / 100.0;
    (result, Some((used_share - own_share).clamp(0.0, 1.0)))
}

/// The warning that a share from [`during`] calls for, if any.
pub fn busy_warning(other_load: Option<f64>) -> Option<String> {
    let share = other_load.filter(|&share| share > BUSY_SHARE)?;
    let percent = 100.0 * share;
    Some(format!(
        "the machine was busy: other programs took {percent:.0}% of its CPU time"
    ))
}

/// Updates the machine's CPU times in `system`, and returns this process's own CPU seconds.
fn read_cpu_times(system: &mut System) -> Option<f64> {
    system.refresh_cpu_usage();
    let own_id = sysinfo::get_current_pid().ok()?;
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own_id]), false, wanted);
    let milliseconds = system.process(own_id)?.accumulated_cpu_time();
    Some(milliseconds as f64 / 1e3)
}
