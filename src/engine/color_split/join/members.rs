//! Members: the placements of a sliced half, while the covering finds slots for them.

use crate::engine::color_split::half::{Both, Taken};
use crate::engine::color_split::placements::Placements;
use crate::engine::color_split::tuning::PLACEMENTS_KEPT;
use std::ops::Range;

/// It is packed, since slicing holds two of each, and nothing else takes as much memory.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C, packed(2))]
pub(super) struct Member {
    pub taken: Taken,
    pub group: u16,
}

#[derive(Default)]
pub struct Members {
    pub(super) all: Vec<Member>,
    pub groups: usize,
}

impl Members {
    pub fn add_groups(&mut self, found: &Placements, groups: &[Range<usize>]) {
        let Both { rising, falling } = found.taken();
        for range in groups {
            let (group, taken) = (self.groups as u16, rising[range.clone()].iter());
            let member = |(&rising, &falling)| Member {
                taken: Both { rising, falling },
                group,
            };
            self.all
                .extend(taken.zip(&falling[range.clone()]).map(member));
            self.groups += 1;
        }
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.all.shrink_to(PLACEMENTS_KEPT);
        self.groups = 0;
    }
}
