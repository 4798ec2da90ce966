//! What `bench`, `score` and `compare` share. A `subject` is run, and its `answer` is judged. Each run
//! gives a sample of a `case`, or else a `fault`, and the cases make a `report`.

mod answer;
pub mod case;
pub mod child;
pub mod fault;
pub mod home;
pub mod load;
pub mod machine;
mod process_tree;
pub mod report;
pub mod solver;
pub mod stats;
pub mod subject;
