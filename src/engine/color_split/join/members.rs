//! Members: the placements of a sliced half, while the covering finds slots for them.

use crate::buffer::{Buffer, BufferPool};
use crate::engine::color_split::half::{Both, Taken};
use crate::engine::color_split::placements::Placements;
use std::ops::Range;

/// A member is packed, since slicing holds two copies of each, and nothing else takes as much memory.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, packed(2))]
pub(super) struct Member {
    rising: u32,
    falling: u32,
    pub group: u16,
}

impl Member {
    #[inline(always)]
    pub fn taken(self) -> Taken {
        Both {
            rising: self.rising,
            falling: self.falling,
        }
    }
}

#[derive(Default)]
pub struct Members {
    room: Buffer<Member>,
    len: usize,
    /// The number that the next group will get.
    pub groups: usize,
}

impl Members {
    /// Adds the `groups` of one set of rows. So many `later_row_sets` will follow, and are taken to
    /// be about as large.
    pub fn add_groups(
        &mut self,
        found: &Placements,
        groups: &[Range<usize>],
        later_row_sets: usize,
        pool: &BufferPool,
    ) -> Option<()> {
        let added: usize = groups.iter().map(Range::len).sum();
        if self.room.len() < self.len + added {
            let expected = self.len + added * (1 + later_row_sets);
            self.room.grow(expected, self.len, pool)?;
        }
        let Both { rising, falling } = found.taken();
        for range in groups {
            let group = self.groups as u16;
            let taken = rising[range.clone()].iter().zip(&falling[range.clone()]);
            for (member, (&rising, &falling)) in self.room[self.len..].iter_mut().zip(taken) {
                *member = Member {
                    rising,
                    falling,
                    group,
                };
            }
            self.len += range.len();
            self.groups += 1;
        }
        Some(())
    }

    pub(super) fn all(&self) -> &[Member] {
        &self.room[..self.len]
    }
}
