//! Whether a score was taken on a quiet, steady machine.

use serde::{Deserialize, Serialize};
use std::time::Instant;
use sysinfo::{MINIMUM_CPU_UPDATE_INTERVAL, ProcessRefreshKind, ProcessesToUpdate, System};

/// A share of all the CPUs. An idle desktop stays below it.
const BUSY: f64 = 0.1;
const SWUNG: f64 = 0.1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Conditions {
    /// A signal stopped it.
    pub cut_short: bool,
    /// The share of the machine's CPU time that went to other programs.
    pub other_load: Option<f64>,
    /// By how much the slow rate fell short of the fast one, as a share of that.
    pub swing: Option<f64>,
    /// Worked out whenever a report is made, and never trusted from a file.
    #[serde(skip_deserializing)]
    pub warnings: Vec<String>,
}

impl Conditions {
    pub fn add_warnings(&mut self) {
        let busy = self.other_load.filter(|&load| load > BUSY).map(|load| {
            format!(
                "the machine was busy: other programs took {:.0}% of its CPU time",
                100.0 * load
            )
        });
        let swung = self.swing.filter(|&swing| swing > SWUNG);
        let swung =
            swung.map(|swing| format!("the machine's speed swung by {:.0}%", 100.0 * swing));
        let cut_short = self.cut_short.then(|| "the run was cut short".into());
        self.warnings = [cut_short, busy, swung].into_iter().flatten().collect();
    }
}

/// The swing among `rates`, without the fastest and the slowest tenth of them.
pub fn swing(rates: &[f64]) -> Option<f64> {
    let mut rates = rates.to_vec();
    rates.sort_by(f64::total_cmp);
    let inner = &rates[rates.len() / 10..rates.len() - rates.len() / 10];
    Some(1.0 - inner.first()? / inner.last().filter(|&&fastest| fastest > 0.0)?)
}

/// Meters the CPU time that goes to other programs, from its start on.
pub struct LoadMeter {
    system: System,
    started: Instant,
    own_milliseconds: Option<u64>,
}

impl LoadMeter {
    pub fn start() -> Self {
        let mut system = System::new();
        let own_milliseconds = refresh(&mut system);
        Self { system, started: Instant::now(), own_milliseconds }
    }

    /// `None` if the time was too short to tell.
    pub fn other_load(mut self) -> Option<f64> {
        let elapsed =
            Some(self.started.elapsed()).filter(|&it| it > 2 * MINIMUM_CPU_UPDATE_INTERVAL)?;
        let own_milliseconds = refresh(&mut self.system)?.checked_sub(self.own_milliseconds?)?;
        let cpu_seconds = elapsed.as_secs_f64() * self.system.cpus().len().max(1) as f64;
        let all = f64::from(self.system.global_cpu_usage()) / 100.0;
        Some((all - own_milliseconds as f64 / 1e3 / cpu_seconds).clamp(0.0, 1.0))
    }
}

/// Reads the machine's CPU times, and returns this process's own in milliseconds.
fn refresh(system: &mut System) -> Option<u64> {
    system.refresh_cpu_usage();
    let own = sysinfo::get_current_pid().ok()?;
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, wanted);
    Some(system.process(own)?.accumulated_cpu_time())
}

#[cfg(test)]
mod tests {
    use super::swing;

    #[test]
    fn a_sag_is_a_swing_and_one_stray_interval_is_not() {
        let rates = |slow: usize| [vec![100.0; 10 - slow], vec![75.0; slow]].concat();
        assert_eq!([swing(&rates(1)), swing(&rates(3)), swing(&[])], [Some(0.0), Some(0.25), None]);
    }
}
