//! Notes that a running count gives once: on memory, and on its length.

use crate::show::span::span;
use n_queens::Progress;

/// A count that takes more seconds than this is long.
const LONG_SECONDS: f64 = 600.0;

pub struct Advice {
    /// What to suggest if the count is long. It is `None` once said, or if there is no need.
    if_long: Option<&'static str>,
    memory_noted: bool,
}

impl Advice {
    pub fn new(if_long: Option<&'static str>) -> Self {
        Self {
            if_long,
            memory_noted: false,
        }
    }

    /// What is newly worth saying. Beside an ETA, which keeps getting better, it gives no time.
    pub fn notes(&mut self, progress: Progress, beside_eta: bool) -> Vec<String> {
        let mut notes = Vec::new();
        if progress.short_of_memory && !self.memory_noted {
            self.memory_noted = true;
            let threads = progress.threads;
            notes.push(format!(
                "memory is too short for more threads, so this count uses {threads}"
            ));
        }
        let elapsed = progress.elapsed.as_secs_f64();
        let (how, seconds) = match progress.remaining {
            Some(remaining) => ("about", remaining.as_secs_f64()),
            // No unit has ended yet, so each takes at least this long.
            None => (
                "over",
                elapsed * progress.units_left as f64 / progress.threads as f64,
            ),
        };
        // The first guesses are rough, so they must be well past the mark.
        let margin = if elapsed < 10.0 { 2.0 } else { 1.0 };
        if elapsed >= 2.0
            && seconds > margin * LONG_SECONDS
            && let Some(suggestion) = self.if_long.take()
        {
            let time = if beside_eta {
                "a long time".into()
            } else {
                format!("{how} {}", span(seconds))
            };
            notes.push(format!("this count will take {time}; {suggestion}"));
        }
        notes
    }
}
