//! The checks that audits run: plain searches, and a test of the weights.
//! A count itself calls none of this.

pub mod recount;
pub mod tally;
pub mod weights;
