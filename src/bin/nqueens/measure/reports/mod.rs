//! What `bench`, `score` and `compare` keep: the machine, statistics, and the files of reports.

pub mod bench;
pub mod decimal;
pub mod machine;
pub mod stats;
pub mod stored;
