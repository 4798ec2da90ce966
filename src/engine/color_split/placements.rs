//! Listing a half's placements on many column sets at once.
//!
//! The placements of the first j rows on a set of j columns come from those of j − 1 rows on each
//! subset with one column less: add a queen in the missing column, and drop those that she attacks.
//! Column sets share most of their subsets, so each is worked out once.

use super::context::Context;
use super::half::{Both, Half};
use super::numbering::lines::{MAX_LINES, Set};
use crate::board::bits;
use crate::buffer::{Buffer, BufferPool};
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
            let mut edges = Vec::new();
            let mut subsets = Vec::new();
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
    fields: [Buffer<u32>; 4],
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

    /// The two words of the picks. The second means something only if the half has more than
    /// `ROWS_PER_WORD` rows.
    #[inline(always)]
    pub fn picks(&self) -> [&[u32]; 2] {
        [&self.fields[2], &self.fields[3]]
    }

    /// Turns the placements of a half into those of the same half, [slid](Half::slid).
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
            for mask in &mut self.fields[direction][..len] {
                *mask = mask.rotate_left(by);
            }
        }
    }

    /// How many placements its first `fields` have room for.
    #[inline(always)]
    fn room(&self, fields: usize) -> usize {
        let lens = self.fields[..fields].iter().map(|field| field.len());
        lens.min().unwrap_or(0)
    }

    /// Makes room for `len` placements and one more vector in its first `fields`, and keeps the first `kept`.
    #[cold]
    fn grow(&mut self, fields: usize, len: usize, kept: usize, pool: &BufferPool) -> Option<()> {
        for field in &mut self.fields[..fields] {
            if field.len() < len + MAX_WIDTH {
                field.grow(len + MAX_WIDTH, kept, pool)?;
            }
        }
        Some(())
    }
}

/// The placements that were listed last, and the room that it takes to list more.
#[derive(Default)]
pub(super) struct Enumeration {
    pub found: Placements,
    /// The placements with one row less.
    shorter: Placements,
}

impl Enumeration {
    /// Lists a half's placements into `found`, with a group for each of a lattice's column sets.
    pub fn list(&mut self, half: &Half, lattice: &Lattice, context: Context) -> Option<()> {
        context.backend.dispatch(Enumerate {
            half,
            lattice,
            enumeration: self,
            context,
        })
    }
}

struct Enumerate<'a> {
    half: &'a Half,
    lattice: &'a Lattice,
    enumeration: &'a mut Enumeration,
    context: Context<'a>,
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
            enumeration: Enumeration { found, shorter },
            context,
        } = self;
        // The two trade places with each row, and the longest list should end up in the same one.
        if half.rows.len() % 2 == 1 {
            std::mem::swap(found, shorter);
        }
        // With no rows there is one placement, which takes nothing.
        found.grow(FIELDS, 1, 0, context.pool)?;
        for field in &mut found.fields[..FIELDS] {
            field[0] = 0;
        }
        found.starts.clear();
        found.starts.extend([0, 1]);
        for (depth, edges) in lattice.0.iter().enumerate().take(half.rows.len()) {
            std::mem::swap(found, shorter);
            let level = LatticeLevel::<FIELDS>::new(half, depth, shorter);
            level.fill(lanes, edges, found, context)?;
        }
        Some(())
    }
}

/// The step from the placements of some rows to those of one more.
struct LatticeLevel<'a, const FIELDS: usize> {
    shorter: &'a Placements,
    /// The fields of those. They are cut to one length, so that they share their bounds checks.
    from: [&'a [u32]; FIELDS],
    /// For each pick in the new row, what its queen adds to each field.
    queens: [[u32; 4]; MAX_LINES],
    open_picks: Set,
    /// The rows with the new one. As many edges lead to each column set.
    rows: usize,
}

impl<'a, const FIELDS: usize> LatticeLevel<'a, FIELDS> {
    /// `depth` is the index of the new row in `half`.
    #[inline(always)]
    fn new(half: &Half, depth: usize, shorter: &'a Placements) -> Self {
        let mut queens = [[0; 4]; MAX_LINES];
        for pick in half.picks() {
            let Both { rising, falling } = half.masks(half.rows[depth], pick);
            let picks = (pick as u64) << (4 * depth);
            queens[pick] = [rising, falling, picks as u32, (picks >> 32) as u32];
        }
        let room = shorter.room(FIELDS);
        let mut from: [&[u32]; FIELDS] = [&[]; FIELDS];
        for (field, buffer) in from.iter_mut().zip(&shorter.fields) {
            *field = &buffer[..room];
        }
        Self {
            shorter,
            from,
            queens,
            open_picks: half.open_picks[depth],
            rows: depth + 1,
        }
    }

    /// Fills `found` with a group for each column set that `edges` lead to.
    #[inline(always)]
    fn fill<L: Lanes>(
        &self,
        lanes: L,
        edges: &[Edge],
        found: &mut Placements,
        Context { stop, pool, .. }: Context,
    ) -> Option<()> {
        let shorter_lens = self.shorter.starts.windows(2).map(|ends| ends[1] - ends[0]);
        let most_in_group = self.rows * shorter_lens.max().unwrap_or(0) as usize;
        let all_groups = edges.len() / self.rows;
        let mut column_sets = edges.chunks(self.rows);
        let mut len = 0;
        found.starts.clear();
        found.starts.push(0);
        loop {
            // The fields are looked up only when they have moved, since most groups are tiny.
            let room = found.room(FIELDS);
            let mut buffers = found.fields.iter_mut();
            let mut to: [&mut [u32]; FIELDS] =
                std::array::from_fn(|_| &mut buffers.next().expect("there are four")[..room]);
            while len + most_in_group + MAX_WIDTH <= room {
                let Some(ways_in) = column_sets.next() else {
                    return Some(());
                };
                stop.check()?;
                len = self.add_group(lanes, ways_in, &mut to, len);
                let end = u32::try_from(len).expect("a tile has under 2^32 placements");
                found.starts.push(end);
            }
            // The other groups are taken to be as long as those so far.
            let expected = len / found.groups().max(1) * all_groups;
            let wanted = expected.max(len) * 9 / 8 + 2 * most_in_group;
            found.grow(FIELDS, wanted, len, pool)?;
        }
    }

    /// Appends the placements on one column set to the first `len`, and gives the new length.
    #[inline(always)]
    fn add_group<L: Lanes>(
        &self,
        lanes: L,
        ways_in: &[Edge],
        to: &mut [&mut [u32]; FIELDS],
        mut len: usize,
    ) -> usize {
        let from = self.from;
        for edge in ways_in {
            let pick = usize::from(edge.pick) % MAX_LINES;
            if self.open_picks >> pick & 1 == 0 {
                continue;
            }
            let queen = &self.queens[pick];
            let (rising, falling) = (lanes.splat(queen[0]), lanes.splat(queen[1]));
            let Range { start: mut at, end } = self.shorter.group(edge.subset.into());
            // Most groups fill under one vector, so a test for empty ones would only be mispredicted.
            loop {
                let past_the_end = MAX_WIDTH.saturating_sub(end - at);
                let absent = lanes.load(&LATER_LANES.as_flattened()[past_the_end..]);
                let on_rising = lanes.load(&from[0][at..]) & rising;
                let on_falling = lanes.load(&from[1][at..]) & falling;
                let ruled_out = on_rising | on_falling | absent;
                let fits = lanes.disjoint(ruled_out, ruled_out);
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
}
