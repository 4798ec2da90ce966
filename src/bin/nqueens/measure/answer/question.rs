//! What a solver is asked. The other modules of `answer` judge its output by this.

/// The board size that a solver was given, and its published total.
#[derive(Clone, Copy)]
pub struct Question {
    pub size: usize,
    pub total: u128,
}
