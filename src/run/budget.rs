//! A budget of bytes that work reserves from before it starts. Work that finds no room waits in a
//! queue, so no thread ever blocks on it.

use std::collections::VecDeque;

pub(super) struct Budget<Work> {
    bytes: u64,
    reserved: u64,
    waiting: VecDeque<WaitingWork<Work>>,
}

struct WaitingWork<Work> {
    bytes: u64,
    work: Work,
}

impl<Work> Budget<Work> {
    pub fn new(bytes: u64) -> Self {
        Self {
            bytes,
            reserved: 0,
            waiting: VecDeque::new(),
        }
    }

    /// Asks for `bytes`, and gives the work back if it may start now. Otherwise a later
    /// [`release`](Self::release) gives it.
    pub fn reserve(&mut self, bytes: u64, work: Work) -> Option<Work> {
        self.waiting.push_back(WaitingWork { bytes, work });
        self.admit_first()
    }

    /// Returns the `bytes` of work that has ended, and gives the work that may now start.
    pub fn release(&mut self, bytes: u64) -> Vec<Work> {
        self.reserved -= bytes;
        std::iter::from_fn(|| self.admit_first()).collect()
    }

    /// Work is admitted in order, so that small requests cannot starve a large one. One that is
    /// larger than the whole budget runs alone.
    fn admit_first(&mut self) -> Option<Work> {
        let bytes = self.waiting.front()?.bytes;
        if self.reserved > 0 && self.reserved + bytes > self.bytes {
            return None;
        }
        self.reserved += bytes;
        self.waiting.pop_front().map(|request| request.work)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_waits_in_order_until_there_is_room() {
        let mut budget = Budget::new(10);
        assert_eq!(budget.reserve(4, 'a'), Some('a'));
        assert_eq!(budget.reserve(6, 'b'), Some('b'));
        assert_eq!(budget.reserve(7, 'c'), None);
        assert_eq!(budget.reserve(1, 'd'), None);
        assert_eq!(budget.release(4), []);
        assert_eq!(budget.release(6), ['c', 'd']);
    }

    #[test]
    fn work_larger_than_the_budget_runs_alone() {
        let mut budget = Budget::new(10);
        assert_eq!(budget.reserve(1, 'a'), Some('a'));
        assert_eq!(budget.reserve(50, 'b'), None);
        assert_eq!(budget.reserve(1, 'c'), None);
        assert_eq!(budget.release(1), ['b']);
        assert_eq!(budget.release(50), ['c']);
    }
}
