//! Members: the placements of a sliced half, while the covering finds slots for them.

use crate::engine::color_split::half::{Both, Taken};
use crate::engine::color_split::placements::Placements;
use crate::simd::{Lanes, MAX_WIDTH, Vectorized};
use std::ops::Range;

#[derive(Default)]
pub struct Members {
    /// Their rising diagonals, their falling ones, and their groups.
    fields: [Vec<u32>; 3],
    spare: [Vec<u32>; 3],
    pub(super) groups: usize,
}

impl Members {
    pub fn add_groups(&mut self, found: &Placements, groups: &[Range<usize>]) {
        let ([rising, falling, owners], taken) = (&mut self.fields, found.taken());
        for group in groups {
            rising.extend(&taken.rising[group.clone()]);
            falling.extend(&taken.falling[group.clone()]);
            owners.resize(rising.len(), self.groups as u32);
            self.groups += 1;
        }
    }

    /// Makes a group longer than any board has.
    #[cfg(test)]
    pub fn add_to_first_group(&mut self, found: &Placements) {
        self.groups = 0;
        self.add_groups(found, &[found.group(0)]);
    }

    pub fn clear(&mut self) {
        release(&mut self.fields);
        self.groups = 0;
    }

    /// Gives back the memory that reordering took.
    pub(super) fn settle(&mut self) {
        release(&mut self.spare);
    }

    pub(super) fn len(&self) -> usize {
        self.fields[0].len()
    }

    #[inline(always)]
    pub(super) fn fields(&self, members: Range<usize>) -> [&[u32]; 3] {
        self.fields.each_ref().map(|field| &field[members.clone()])
    }

    pub(super) fn swap(&mut self, one: usize, other: usize) {
        self.fields.iter_mut().for_each(|field| field.swap(one, other));
    }
}

/// It keeps enough for a small half, whose fresh pages would cost more than its covering.
fn release(fields: &mut [Vec<u32>; 3]) {
    for field in fields {
        field.clear();
        field.shrink_to(1 << 18);
    }
}

/// Of some members, moves those that take a diagonal to the front, and gives their number. Both
/// kinds keep their order, so that all kernels make the same blocks.
pub(super) struct TakersFirst<'a> {
    pub members: &'a mut Members,
    pub range: Range<usize>,
    pub diagonal: Taken,
}

impl Vectorized for TakersFirst<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> usize {
        let Self {
            members: Members { fields, spare, .. },
            range,
            diagonal: Both { rising, falling },
        } = self;
        let len = range.len();
        if spare[0].len() < len + MAX_WIDTH {
            spare.iter_mut().for_each(|field| field.resize(len + MAX_WIDTH, 0));
        }
        let fields = fields.each_mut().map(|field| &mut field[range.clone()][..len]);
        let others = spare.each_mut().map(|field| &mut field[..len]);
        let (mut at, mut takers) = (0, 0);
        while at + L::WIDTH <= len {
            let values = [
                lanes.load(&fields[0][at..]),
                lanes.load(&fields[1][at..]),
                lanes.load(&fields[2][at..]),
            ];
            let taken = values[0] & lanes.splat(rising) | values[1] & lanes.splat(falling);
            let (take, leave) = (lanes.overlap(taken, taken), lanes.disjoint(taken, taken));
            for field in 0..3 {
                lanes.pack(&mut fields[field][takers..], values[field], take);
                lanes.pack(&mut others[field][at - takers..], values[field], leave);
            }
            takers += lanes.count(take);
            at += L::WIDTH;
        }
        for at in at..len {
            let takes = fields[0][at] & rising | fields[1][at] & falling != 0;
            for field in 0..3 {
                (fields[field][takers], others[field][at - takers]) =
                    (fields[field][at], fields[field][at]);
            }
            takers += usize::from(takes);
        }
        for field in 0..3 {
            fields[field][takers..].copy_from_slice(&others[field][..len - takers]);
        }
        takers
    }
}
