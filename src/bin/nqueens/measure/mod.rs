//! What `bench`, `score` and `compare` share. A `subject` is run and its `answer` judged. Each run
//! is a sample of a `case`, and the cases make a `report`.

mod answer;
pub mod case;
pub mod child;
pub mod fault;
mod home;
pub mod load;
pub mod machine;
mod numbers;
pub mod report;
pub mod solver;
pub mod stats;
pub mod subject;
