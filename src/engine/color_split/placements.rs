//! Listing a half's placements on many column sets at once.
//!
//! The placements of the first j rows on a set of j columns come from those of j − 1 rows on each
//! subset with one column less: add a queen in the missing column, and drop those that she attacks.
//! Column sets share most of their subsets, so each is worked out once.

use super::half::{Both, Half};
use super::numbering::lines::{MAX_LINES, Set};
use super::tuning::PLACEMENTS_KEPT;
use crate::board::bits;
use crate::engine::Stop;
use crate::simd::{Lanes, MAX_WIDTH, Vectorized};
use std::ops::Range;

/// The rows whose picks fit in one word, at four bits each.
pub(super) const ROWS_PER_WORD: usize = 8;

/// A column set is reached from a subset, by one more pick.
#[derive(Clone, Copy)]
struct Edge {
    subset: u16,
    pick: u16,
}

/// Some column sets of equal size, and all their subsets. Level j has j + 1 edges for each set of
/// j + 1 columns. The last level is the sets asked for, in their order.
pub(super) struct Lattice(Vec<Vec<Edge>>);

impl Lattice {
    pub fn new(mut sets: Vec<Set>) -> Self {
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
                    edges.push(Edge {
                        subset: *number,
                        pick: pick as u16,
                    });
                }
            }
            levels.push(edges);
            sets = subsets;
        }
        levels.reverse();
        Self(levels)
    }
}

/// Placements of a half, group after group.
#[derive(Default)]
pub(super) struct Placements {
    /// One array for each of: the rising and the falling diagonals that a placement takes, and
    /// the two words of its picks, with the first row lowest. They run on past the last group.
    fields: [Vec<u32>; 4],
    /// Where each group starts, and where the last one ends.
    starts: Vec<u32>,
}

impl Placements {
    #[inline(always)]
    pub fn groups(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    pub fn group(&self, number: usize) -> Range<usize> {
        self.starts[number] as usize..self.starts[number + 1] as usize
    }

    #[inline(always)]
    pub fn taken(&self) -> Both<&[u32]> {
        Both {
            rising: &self.fields[0],
            falling: &self.fields[1],
        }
    }

    /// The second word means something only if the half has more than `ROWS_PER_WORD` rows.
    #[inline(always)]
    pub fn picks(&self) -> [&[u32]; 2] {
        [&self.fields[2], &self.fields[3]]
    }

    /// Turns those of one half into those of the same half, [slid](Half::slid).
    pub fn slide(&mut self, from: &Half, to: &Half) {
        if from.rows.is_empty() {
            return;
        }
        let [from, to] = [from, to].map(|half| {
            let Both { rising, falling } = half.diagonals(half.rows[0], 0);
            [rising as u32, falling as u32]
        });
        let len = self.starts[self.groups()] as usize;
        for direction in (0..2).filter(|&direction| from[direction] != to[direction]) {
            let by = to[direction].wrapping_sub(from[direction]);
            self.fields[direction][..len]
                .iter_mut()
                .for_each(|mask| *mask = mask.rotate_left(by));
        }
    }

    /// Forgets them, and gives back their memory if that is much.
    pub fn release(&mut self) {
        if self.fields[0].len() > PLACEMENTS_KEPT {
            *self = Self::default();
        }
    }

    #[inline(always)]
    fn make_room(&mut self, len: usize) {
        if self.fields[0].len() < len + MAX_WIDTH {
            self.fields
                .iter_mut()
                .for_each(|field| field.resize(len + len / 8 + MAX_WIDTH, 0));
        }
    }
}

/// Lists a half's placements into `found`, with a group for each of a lattice's column sets.
pub(super) struct Enumerate<'a> {
    pub half: &'a Half,
    pub lattice: &'a Lattice,
    pub found: &'a mut Placements,
    pub spare: &'a mut Placements,
    pub stop: &'a Stop,
}

/// A vector read from `MAX_WIDTH - k` is zero in just its first k lanes.
static LATER_LANES: [[u32; MAX_WIDTH]; 2] = [[0; MAX_WIDTH], [u32::MAX; MAX_WIDTH]];

impl Vectorized for Enumerate<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<()> {
        match self.half.rows.len() {
            ..=ROWS_PER_WORD => self.with_fields::<L, 3>(lanes),
            _ => self.with_fields::<L, 4>(lanes),
        }
    }
}

impl Enumerate<'_> {
    #[inline(always)]
    fn with_fields<L: Lanes, const FIELDS: usize>(self, lanes: L) -> Option<()> {
        let Self {
            half,
            lattice,
            found,
            spare: shorter,
            stop,
        } = self;
        // With no rows there is one placement, which takes nothing.
        found.make_room(1);
        found.fields.iter_mut().for_each(|field| field[0] = 0);
        found.starts.clear();
        found.starts.extend([0, 1]);
        for (depth, (&row, edges)) in half.rows.iter().zip(&lattice.0).enumerate() {
            std::mem::swap(found, shorter);
            found.starts.clear();
            found.starts.push(0);
            let longest = shorter
                .starts
                .windows(2)
                .map(|ends| ends[1] - ends[0])
                .max();
            let mut queens = [[0; 4]; MAX_LINES];
            for pick in half.picks() {
                let Both { rising, falling } = half.masks(row, pick);
                let picks = (pick as u64) << (4 * depth);
                queens[pick] = [rising, falling, picks as u32, (picks >> 32) as u32];
            }
            let (open, mut len) = (half.open_picks[depth], 0);
            for ways_in in edges.chunks(depth + 1) {
                stop.check()?;
                found.make_room(len + ways_in.len() * longest.unwrap_or(0) as usize);
                len = add_group::<L, FIELDS>(lanes, shorter, ways_in, (&queens, open), found, len);
                found
                    .starts
                    .push(u32::try_from(len).expect("a tile has under 2^32 placements"));
            }
        }
        Some(())
    }
}

/// Appends to `found`, from `len` on, the placements on one column set, and returns the new length.
#[inline(always)]
fn add_group<L: Lanes, const FIELDS: usize>(
    lanes: L,
    shorter: &Placements,
    ways_in: &[Edge],
    (queens, open_picks): (&[[u32; 4]; MAX_LINES], Set),
    found: &mut Placements,
    mut len: usize,
) -> usize {
    // Slices of one length share their bounds checks.
    let (from_len, to_len) = (shorter.fields[0].len(), found.fields[0].len());
    let [a, b, c, d] = &shorter.fields;
    let from = [
        &a[..from_len],
        &b[..from_len],
        &c[..from_len],
        &d[..from_len],
    ];
    let [a, b, c, d] = &mut found.fields;
    let to = [
        &mut a[..to_len],
        &mut b[..to_len],
        &mut c[..to_len],
        &mut d[..to_len],
    ];
    for edge in ways_in {
        if open_picks >> (edge.pick % MAX_LINES as u16) & 1 == 0 {
            continue;
        }
        let queen = &queens[usize::from(edge.pick) % MAX_LINES];
        let (rising, falling) = (lanes.splat(queen[0]), lanes.splat(queen[1]));
        let Range { start: mut at, end } = shorter.group(edge.subset.into());
        // Most groups fill under one vector, so a test for empty ones would only be mispredicted.
        loop {
            let absent =
                lanes.load(&LATER_LANES.as_flattened()[MAX_WIDTH.saturating_sub(end - at)..]);
            let attacked =
                lanes.load(&from[0][at..]) & rising | lanes.load(&from[1][at..]) & falling;
            let fits = lanes.disjoint(attacked | absent, attacked | absent);
            for field in 0..FIELDS {
                let longer = lanes.load(&from[field][at..]) | lanes.splat(queen[field]);
                lanes.pack(&mut to[field][len..], longer, fits);
            }
            len += lanes.count(fits);
            at += L::WIDTH;
            if at >= end {
                break;
            }
        }
    }
    len
}
