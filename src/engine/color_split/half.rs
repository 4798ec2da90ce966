//! A half of one color: its queens in the rows of one parity. Lists the ways to place them.

use crate::board::bits;
use crate::engine::Stop;
use crate::simd::{Lanes, MAX_WIDTH, Vectorized};
use std::ops::Range;

/// The rows whose columns fit in a `picks` word, four bits each.
pub(super) const PICKED_ROWS: usize = 8;

/// Some rows, and the columns of one parity. A pick is a column's number among those.
pub(super) struct Half {
    size: usize,
    /// From the middle of the board outward: the middle rows clash most.
    pub rows: Vec<usize>,
    column_parity: usize,
}

impl Half {
    pub fn new(size: usize, row_set: u32, row_parity: usize, column_parity: usize) -> Self {
        let mut rows: Vec<usize> = bits(row_set).map(|bit| 2 * bit + row_parity).collect();
        rows.sort_by_key(|row| (2 * row + 1).abs_diff(size));
        Self { size, rows, column_parity }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn picks(&self) -> Range<usize> {
        0..(self.size + 1 - self.column_parity) / 2
    }

    /// A square's two diagonals. One color has at most 32 in each direction.
    #[inline(always)]
    pub fn diagonals(&self, row: usize, pick: usize) -> [usize; 2] {
        let column = 2 * pick + self.column_parity;
        [(row + column) / 2, (row + self.size - 1 - column) / 2]
    }
}

/// A column set is reached from a set one smaller, by one more pick.
#[derive(Clone, Copy)]
struct Edge {
    parent: u16,
    pick: u16,
}

/// Some column sets of equal size, and all their subsets. Level j has j + 1 edges for each set of
/// j + 1 columns. The last level is the sets asked for, in their order.
pub(super) struct Lattice(Vec<Vec<Edge>>);

impl Lattice {
    pub fn new(mut sets: Vec<u32>) -> Self {
        const UNSEEN: u16 = u16::MAX;
        let mut numbers = vec![UNSEEN; sets.iter().max().map_or(0, |&set| set as usize)];
        let mut levels = Vec::new();
        while sets.first().is_some_and(|&set| set != 0) {
            let (mut edges, mut subsets) = (Vec::new(), Vec::new());
            for &set in &sets {
                for pick in bits(set) {
                    let subset = set ^ 1 << pick;
                    let number = &mut numbers[subset as usize];
                    if *number == UNSEEN {
                        *number = subsets.len() as u16;
                        subsets.push(subset);
                    }
                    edges.push(Edge { parent: *number, pick: pick as u16 });
                }
            }
            levels.push(edges);
            sets = subsets;
        }
        levels.reverse();
        Self(levels)
    }
}

/// Placements of a half in which no queens attack each other, grouped by column set.
#[derive(Default)]
pub(super) struct Placements {
    /// For each direction, the diagonals that each placement leaves free.
    pub free: [Vec<u32>; 2],
    /// The picks of the first `PICKED_ROWS` rows, the first row lowest.
    pub picks: Vec<u32>,
    /// Where each group starts, and where the last one ends. The arrays run on past that.
    starts: Vec<u32>,
    /// How many of the first groups are left out.
    pub skipped: usize,
}

impl Placements {
    pub fn range(&self) -> Range<usize> {
        self.starts[self.skipped] as usize..self.starts[self.starts.len() - 1] as usize
    }

    pub fn groups(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.starts[self.skipped..].windows(2).map(|ends| ends[0] as usize..ends[1] as usize)
    }

    pub fn group_of(&self, index: usize) -> usize {
        self.starts[self.skipped..].partition_point(|&start| start as usize <= index) - 1
    }

    #[inline(always)]
    fn make_room(&mut self, len: usize) {
        if self.picks.len() < len + MAX_WIDTH {
            let [sums, differences] = &mut self.free;
            for field in [sums, differences, &mut self.picks] {
                field.resize(len + len / 8 + MAX_WIDTH, 0);
            }
        }
    }
}

/// Lists a half's placements on each of a lattice's column sets, adding one row at a time.
pub(super) struct Enumerate<'a> {
    pub half: &'a Half,
    pub lattice: &'a Lattice,
    pub found: &'a mut Placements,
    pub spare: &'a mut Placements,
    pub stop: &'a Stop,
}

/// A vector read from `MAX_WIDTH - k` has ones in its first k lanes.
static FIRST_LANES: [[u32; MAX_WIDTH]; 2] = [[u32::MAX; MAX_WIDTH], [0; MAX_WIDTH]];

impl Vectorized for Enumerate<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<()> {
        let Self { half, lattice, found, spare: parents, stop } = self;
        (found.skipped, parents.skipped) = (0, 0);
        found.make_room(1);
        (found.free[0][0], found.free[1][0], found.picks[0]) = (u32::MAX, u32::MAX, 0);
        found.starts.clear();
        found.starts.extend([0, 1]);
        for (depth, (&row, edges)) in half.rows.iter().zip(&lattice.0).enumerate() {
            std::mem::swap(found, parents);
            found.starts.clear();
            found.starts.push(0);
            let longest = parents.groups().map(|group| group.len()).max().unwrap_or(0);
            let mut queens = [[0; 3]; 16];
            for pick in half.picks() {
                let [sum, difference] = half.diagonals(row, pick);
                let picked = if depth < PICKED_ROWS { (pick as u32) << (4 * depth) } else { 0 };
                queens[pick] = [1 << sum, 1 << difference, picked];
            }
            let mut len = 0;
            for ways_in in edges.chunks(depth + 1) {
                stop.check()?;
                found.make_room(len + ways_in.len() * longest);
                len = add_queens(lanes, parents, ways_in, &queens, found, len);
                found.starts.push(u32::try_from(len).expect("a tile has under 2^32 placements"));
            }
        }
        Some(())
    }
}

/// Appends to `found`, from `len` on, the placements on one column set, and returns the new length.
#[inline(always)]
fn add_queens<L: Lanes>(
    lanes: L,
    parents: &Placements,
    ways_in: &[Edge],
    queens: &[[u32; 3]; 16],
    found: &mut Placements,
    mut len: usize,
) -> usize {
    // Slices of one length share their bounds checks.
    let (from_len, to_len) = (parents.picks.len(), found.picks.len());
    let from = [&parents.free[0][..from_len], &parents.free[1][..from_len], &parents.picks];
    let [to_sums, to_differences] = &mut found.free;
    let to = [&mut to_sums[..to_len], &mut to_differences[..to_len], &mut found.picks];
    for edge in ways_in {
        let [sum, difference, picked] = queens[usize::from(edge.pick) % 16];
        let (sum, difference) = (lanes.splat(sum), lanes.splat(difference));
        let ends = &parents.starts[usize::from(edge.parent)..][..2];
        let (mut at, end) = (ends[0] as usize, ends[1] as usize);
        while at < end {
            let present =
                lanes.load(&FIRST_LANES.as_flattened()[MAX_WIDTH.saturating_sub(end - at)..]);
            let (sums, differences) = (lanes.load(&from[0][at..]), lanes.load(&from[1][at..]));
            let picks = lanes.load(&from[2][at..]);
            let fits = lanes.overlap(sums, sum & present) & lanes.overlap(differences, difference);
            lanes.pack(&mut to[0][len..], sums ^ sum, fits);
            lanes.pack(&mut to[1][len..], differences ^ difference, fits);
            lanes.pack(&mut to[2][len..], picks | lanes.splat(picked), fits);
            len += lanes.count(fits);
            at += L::WIDTH;
        }
    }
    len
}
