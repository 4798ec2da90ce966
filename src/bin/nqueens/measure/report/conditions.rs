//! The circumstances of a measurement, which every kind of report records.

use crate::measure::load;
use crate::measure::machine::Machine;
use serde::Deserialize;

/// A greater swing earns a warning. An idle desktop stays below it.
const UNSTEADY_SWING: f64 = 0.1;

#[derive(Deserialize)]
pub struct Conditions {
    pub machine: Machine,
    /// The name of the machine. Reports of `bench` had none before version 0.5.
    label: Option<String>,
    /// Whether a signal stopped the measurement, so that cases or samples are missing.
    #[serde(default)]
    pub cut_short: bool,
    /// The share of the machine's CPU time that went to other programs.
    pub other_load: Option<f64>,
}

impl Conditions {
    /// The conditions of a measurement that has not begun.
    pub fn new(machine: Machine, label: Option<String>) -> Self {
        Self {
            machine,
            label,
            cut_short: false,
            other_load: None,
        }
    }

    /// The name that the user gave the machine, or else its CPU's model.
    pub fn label(&self) -> String {
        match &self.label {
            Some(label) => label.clone(),
            None => self.machine.cpu_model(),
        }
    }

    pub fn set_label(&mut self, label: String) {
        self.label = Some(label);
    }

    /// The reasons not to trust the measurement. `swing` is the share by which the machine's slow
    /// rate fell short of its fast one, if the report can tell.
    pub(super) fn warnings(&self, swing: Option<f64>) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.cut_short {
            warnings.push("the run was cut short".into());
        }
        warnings.extend(load::busy_warning(self.other_load));
        if let Some(swing) = swing.filter(|&swing| swing > UNSTEADY_SWING) {
            let percent = 100.0 * swing;
            warnings.push(format!("the machine's speed swung by {percent:.0}%"));
        }
        warnings
    }
}
