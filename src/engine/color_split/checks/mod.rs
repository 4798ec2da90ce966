//! What audits use to check a count by other routes. A count itself calls none of this.

pub mod recount;
pub mod tally;
pub mod weights;
