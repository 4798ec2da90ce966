//! A depth-first search whose only branches are per batch of boards. It is the inner loop of the
//! `bitmask` engine, which calls [`complete`] for each unit.
//!
//! Each row has a stack of partial boards. A pass takes a batch off one stack and places one queen
//! on every board. Children that can go on are packed onto the next stack, and parents with an
//! open square left are packed back. The search goes down whenever the next stack holds a batch.

use crate::board::bits;
use crate::engine::{Stop, Subtotal};
use crate::position::{FreeRow, Partial};
use crate::simd::{Backend, Lanes, MAX_WIDTH, Vectorized};
use std::cell::RefCell;

/// The number of boards that one pass works on.
const BATCH: usize = 256;
/// A stack gets a batch only while it holds less than one.
const CAPACITY: usize = 2 * BATCH;
/// A child is dropped if any of this many rows below it has no open square.
pub(super) const LOOK_AHEAD: usize = 3;
/// The last rows, which are counted in registers and never stacked.
const UNSTACKED_ROWS: usize = 2;

/// The plain version: counts the ways to fill `rows` by recursion, one board at a time.
pub(super) fn complete_plainly(start: Partial, rows: &[FreeRow], stop: &Stop) -> Option<Subtotal> {
    let Some((&row, below)) = rows.split_first() else {
        return Some(Subtotal { sum: 1, steps: 0 });
    };
    stop.check()?;
    let mut subtotal = Subtotal::default();
    for column in bits(start.open(row)) {
        subtotal.steps += 1;
        subtotal += complete_plainly(start.with_queen(row, column), below, stop)?;
    }
    Some(subtotal)
}

/// One mask of each board on a stack. A whole vector may be stored at the end, so it has room for one.
type Field = [u32; CAPACITY + MAX_WIDTH];

/// Partial boards, one array per field of [`Partial`], with the squares that each has yet to try.
#[derive(Clone)]
#[repr(C, align(64))]
struct Stack {
    free_columns: Field,
    rising: Field,
    falling: Field,
    untried: Field,
    len: usize,
}

/// One partial board per lane.
#[derive(Clone, Copy)]
struct Boards<L: Lanes> {
    free_columns: L::Vector,
    rising: L::Vector,
    falling: L::Vector,
    untried: L::Vector,
}

impl Stack {
    const EMPTY: Self = {
        let field = [0; CAPACITY + MAX_WIDTH];
        Self {
            free_columns: field,
            rising: field,
            falling: field,
            untried: field,
            len: 0,
        }
    };

    /// An index that the compiler can see to be in bounds. The remainder never changes it.
    #[inline(always)]
    fn bounded(index: usize) -> usize {
        debug_assert!(index < CAPACITY);
        index % CAPACITY
    }

    #[inline(always)]
    fn load<L: Lanes>(&self, lanes: L, at: usize) -> Boards<L> {
        let at = Self::bounded(at);
        Boards {
            free_columns: lanes.load(&self.free_columns[at..]),
            rising: lanes.load(&self.rising[at..]),
            falling: lanes.load(&self.falling[at..]),
            untried: lanes.load(&self.untried[at..]),
        }
    }

    /// Packs the boards in `keep` from `at` on, and returns where they end.
    #[inline(always)]
    fn pack<L: Lanes>(&mut self, lanes: L, at: usize, boards: Boards<L>, keep: L::Mask) -> usize {
        let to = Self::bounded(at);
        lanes.pack(&mut self.free_columns[to..], boards.free_columns, keep);
        lanes.pack(&mut self.rising[to..], boards.rising, keep);
        lanes.pack(&mut self.falling[to..], boards.falling, keep);
        lanes.pack(&mut self.untried[to..], boards.untried, keep);
        at + lanes.count(keep)
    }
}

impl<L: Lanes> Boards<L> {
    /// The squares that are not attacked, `distance` rows further down.
    #[inline(always)]
    fn safe(self, lanes: L, distance: L::Vector) -> L::Vector {
        lanes.without(
            self.free_columns,
            self.rising << distance | self.falling >> distance,
        )
    }

    /// The boards of the next row, after a queen goes on the lowest untried square.
    #[inline(always)]
    fn take_child(&mut self, lanes: L, gap: L::Vector, allowed: L::Vector) -> Self {
        let queen = lanes.lowest_bit(self.untried);
        self.untried = self.untried ^ queen;
        let free_columns = lanes.without(self.free_columns, queen);
        let (rising, falling) = ((self.rising | queen) << gap, (self.falling | queen) >> gap);
        let untried = lanes.without(free_columns & allowed, rising | falling);
        Self {
            free_columns,
            rising,
            falling,
            untried,
        }
    }
}

thread_local! {
    /// Each thread keeps its stacks from one unit to the next, to save allocating them.
    static STACKS: RefCell<Vec<Stack>> = RefCell::default();
}

/// Counts the ways to fill `rows` from `start`, which has one free column for each.
pub(super) fn complete(
    start: Partial,
    rows: &[FreeRow],
    backend: Backend,
    stop: &Stop,
) -> Option<Subtotal> {
    debug_assert_eq!(start.free_columns.count_ones() as usize, rows.len());
    if rows.len() <= UNSTACKED_ROWS {
        return complete_plainly(start, rows, stop);
    }
    STACKS.with_borrow_mut(|stacks| {
        stacks.resize_with(rows.len() - UNSTACKED_ROWS, || Stack::EMPTY);
        stacks.iter_mut().for_each(|stack| stack.len = 0);
        let top = &mut stacks[0];
        top.free_columns[0] = start.free_columns;
        top.rising[0] = start.rising;
        top.falling[0] = start.falling;
        top.untried[0] = start.open(rows[0]);
        top.len = usize::from(top.untried[0] != 0);
        backend.dispatch(BatchedSearch { stacks, rows, stop })
    })
}

/// The search as a kernel runs it: it makes passes until every stack is empty.
struct BatchedSearch<'a> {
    stacks: &'a mut [Stack],
    rows: &'a [FreeRow],
    stop: &'a Stop,
}

impl Vectorized for BatchedSearch<'_> {
    type Output = Option<Subtotal>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<Subtotal> {
        let Self { stacks, rows, stop } = self;
        let mut subtotal = Subtotal::default();
        // Nothing refills the stack at `top`, so it alone is worked in short batches.
        for top in 0..stacks.len() {
            let mut depth = top;
            while depth > top || stacks[top].len > 0 {
                if depth > top && stacks[depth].len < BATCH {
                    depth -= 1;
                    continue;
                }
                stop.check()?;
                let (upper, lower) = stacks.split_at_mut(depth + 1);
                let stack = &mut upper[depth];
                let start = stack.len.saturating_sub(BATCH);
                subtotal.steps += (stack.len - start) as u128;
                // Lanes past the end get no free column, so they have no children.
                let end = Stack::bounded(stack.len);
                lanes.store(&mut stack.free_columns[end..], lanes.splat(0));
                lanes.store(&mut stack.untried[end..], lanes.splat(0));
                if let Some(next) = lower.first_mut() {
                    expand(lanes, stack, start, next, &rows[depth..]);
                    depth += usize::from(next.len >= BATCH);
                } else {
                    subtotal.sum += finish(lanes, stack, start, &rows[depth..]) as u128;
                }
            }
        }
        Some(subtotal)
    }
}

/// A distance in rows, to shift by. The remainder never changes it, but without it the compiler
/// guards every shift against 32 and more.
#[inline(always)]
fn shift<L: Lanes>(lanes: L, rows: u32) -> L::Vector {
    debug_assert!(rows < u32::BITS);
    lanes.splat(rows % u32::BITS)
}

/// Places one queen on each board from `start` on, and moves the children to `next`.
#[inline(always)]
fn expand<L: Lanes>(lanes: L, stack: &mut Stack, start: usize, next: &mut Stack, rows: &[FreeRow]) {
    let (gap, allowed) = (shift(lanes, rows[0].gap), lanes.splat(rows[1].allowed));
    let mut ahead = [(gap, allowed); LOOK_AHEAD - 1];
    let mut distance = 0;
    for (index, row) in ahead.iter_mut().enumerate() {
        distance += rows[index + 1].gap;
        *row = (shift(lanes, distance), lanes.splat(rows[index + 2].allowed));
    }
    let (mut read, mut kept, mut pushed) = (start, start, next.len);
    let end = stack.len;
    while read < end {
        let mut parents = stack.load(lanes, read);
        let children = parents.take_child(lanes, gap, allowed);
        // The parents go first: their packing overlaps with the children's long look-ahead.
        kept = stack.pack(
            lanes,
            kept,
            parents,
            lanes.overlap(parents.untried, parents.untried),
        );
        let mut viable = lanes.overlap(children.untried, children.untried);
        for (distance, allowed) in ahead {
            viable = viable & lanes.overlap(children.safe(lanes, distance), allowed);
        }
        pushed = next.pack(lanes, pushed, children, viable);
        read += L::WIDTH;
    }
    (stack.len, next.len) = (kept, pushed);
}

/// Places one queen in the third row from the end, and counts the ways to place the last two.
#[inline(always)]
fn finish<L: Lanes>(lanes: L, stack: &mut Stack, start: usize, rows: &[FreeRow]) -> usize {
    let (gap, allowed) = (shift(lanes, rows[0].gap), lanes.splat(rows[1].allowed));
    let (last_gap, last_allowed) = (shift(lanes, rows[1].gap), lanes.splat(rows[2].allowed));
    let (mut read, mut kept, mut solutions) = (start, start, 0);
    let end = stack.len;
    while read < end {
        let mut parents = stack.load(lanes, read);
        let children = parents.take_child(lanes, gap, allowed);
        let last_open = children.safe(lanes, last_gap) & last_allowed;
        // Two columns are left, so one row's queen decides the other's.
        let low = lanes.lowest_bit(children.free_columns);
        let high = children.free_columns ^ low;
        let peaceful = lanes.without(
            children.untried,
            children.free_columns << last_gap | children.free_columns >> last_gap,
        );
        solutions += lanes.count(lanes.overlap(peaceful, low) & lanes.overlap(last_open, high));
        solutions += lanes.count(lanes.overlap(peaceful, high) & lanes.overlap(last_open, low));
        kept = stack.pack(
            lanes,
            kept,
            parents,
            lanes.overlap(parents.untried, parents.untried),
        );
        read += L::WIDTH;
    }
    stack.len = kept;
    solutions
}
