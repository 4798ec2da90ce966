//! Telling apart the programs of a benchmark, or the machines of `--from`, that have one name.

/// The names that were handed out so far.
#[derive(Default)]
pub struct UniqueNames {
    taken: Vec<String>,
}

impl UniqueNames {
    /// Hands out `wanted`, or if that is taken, the first free one of "wanted (2)", "wanted (3)"...
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut number = 1;
        while self.taken.contains(&name) {
            number += 1;
            name = format!("{wanted} ({number})");
        }
        self.taken.push(name.clone());
        name
    }
}
