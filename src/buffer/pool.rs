//! A pool of memory mappings. It keeps those that come back as spares, since fresh pages would cost
//! as much as a small join.

use memmap2::MmapMut;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

const SMALLEST_MAPPING: usize = 16 << 10;
/// Lengths are rounded up to one of this many for each doubling, so that a spare often fits.
const LENGTHS_PER_DOUBLING: usize = 16;
/// A spare is lent if it is longer than was asked for by at most one part in this many, plus
/// `SLACK_BYTES`. A closer fit would more than double the page faults of a short count.
const SLACK_DIVISOR: usize = 8;
const SLACK_BYTES: usize = 256 << 10;
#[cfg(target_os = "linux")]
const HUGE_PAGE: usize = 2 << 20;

/// How many bytes a pool may have mapped.
#[derive(Clone, Copy)]
pub(crate) struct PoolLimits {
    /// Spares are unmapped to stay within this. Only buffers that are in use can pass it.
    pub budget: u64,
    /// When no spare fits a request, those past this many bytes are unmapped, whatever the budget.
    pub spares: u64,
    /// A request that would pass this is refused.
    pub ceiling: u64,
}

/// A handle to a pool. Its clones share the pool.
#[derive(Clone, Default)]
pub(crate) struct BufferPool(Arc<Mutex<PoolState>>);

struct PoolState {
    limits: PoolLimits,
    /// The bytes of the buffers in use and of the spares.
    mapped_bytes: u64,
    /// The bytes of the spares alone.
    spare_bytes: u64,
    /// The spares of each length. No list is empty.
    spares: BTreeMap<usize, Vec<Spare>>,
    has_run_out: bool,
}

struct Spare {
    mapping: MmapMut,
    last_user: ThreadId,
}

impl Default for PoolState {
    /// Until it gets limits, a pool keeps no spare past the next request, and refuses nothing.
    fn default() -> Self {
        Self {
            limits: PoolLimits {
                budget: 0,
                spares: 0,
                ceiling: u64::MAX,
            },
            mapped_bytes: 0,
            spare_bytes: 0,
            spares: BTreeMap::new(),
            has_run_out: false,
        }
    }
}

impl BufferPool {
    pub fn set_limits(&self, limits: PoolLimits) {
        self.state().limits = limits;
    }

    /// Whether any request has been refused, by the ceiling or by the system.
    pub fn has_run_out(&self) -> bool {
        self.state().has_run_out
    }

    #[cfg(test)]
    pub fn mapped_bytes(&self) -> u64 {
        self.state().mapped_bytes
    }

    /// A mapping of at least `bytes`.
    pub(super) fn lend(&self, bytes: usize) -> Option<MmapMut> {
        let len = rounded_up(bytes);
        let mut state = self.state();
        if let Some(spare) = state.take_spare(len) {
            return Some(spare);
        }
        // Unmapping holds the lock, or another thread could map those bytes before they are free.
        state.evict_for(len);
        if state.mapped_bytes + len as u64 > state.limits.ceiling {
            state.has_run_out = true;
            return None;
        }
        state.mapped_bytes += len as u64;
        drop(state);
        let Some(mapping) = self.map_uncounted(len) else {
            self.state().mapped_bytes -= len as u64;
            return None;
        };
        prefer_huge_pages(&mapping);
        Some(mapping)
    }

    /// A mapping of zeros that does not count toward the limits.
    pub(super) fn map_uncounted(&self, bytes: usize) -> Option<MmapMut> {
        let mapping = MmapMut::map_anon(bytes).ok();
        if mapping.is_none() {
            self.state().has_run_out = true;
        }
        mapping
    }

    pub(super) fn take_back(&self, mapping: MmapMut) {
        let last_user = thread::current().id();
        let mut state = self.state();
        state.spare_bytes += mapping.len() as u64;
        let spares = state.spares.entry(mapping.len()).or_default();
        spares.push(Spare { mapping, last_user });
    }

    /// A panic cannot leave the state half changed, so poisoning is ignored.
    fn state(&self) -> MutexGuard<'_, PoolState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PoolState {
    /// The shortest spare that fits `len`. It prefers one that may still be in this core's cache.
    fn take_spare(&mut self, len: usize) -> Option<MmapMut> {
        let longest = len.saturating_add(len / SLACK_DIVISOR + SLACK_BYTES);
        let (&found_len, spares) = self.spares.range(len..=longest).next()?;
        let here = thread::current().id();
        let nearest = spares.iter().rposition(|spare| spare.last_user == here);
        Some(self.remove_spare(found_len, nearest.unwrap_or(0)))
    }

    /// Unmaps spares until there is room for `len` more bytes, or none is left. The longest go first,
    /// since huge pages make those the cheapest to map again.
    fn evict_for(&mut self, len: usize) {
        while !self.has_room_for(len)
            && let Some((&longest, _)) = self.spares.last_key_value()
        {
            drop(self.remove_spare(longest, 0));
            self.mapped_bytes -= longest as u64;
        }
    }

    fn has_room_for(&self, len: usize) -> bool {
        self.mapped_bytes + len as u64 <= self.limits.budget
            && self.spare_bytes <= self.limits.spares
    }

    fn remove_spare(&mut self, len: usize, index: usize) -> MmapMut {
        let spares = self.spares.get_mut(&len).expect("the caller found it");
        let spare = spares.remove(index);
        self.spare_bytes -= len as u64;
        if spares.is_empty() {
            self.spares.remove(&len);
        }
        spare.mapping
    }
}

fn rounded_up(bytes: usize) -> usize {
    let bytes = bytes.max(SMALLEST_MAPPING);
    let step = (1 << bytes.ilog2()) / LENGTHS_PER_DOUBLING;
    bytes.next_multiple_of(step.max(SMALLEST_MAPPING))
}

/// Huge pages spare most of the page faults, and most misses of the TLB. This is only a hint.
fn prefer_huge_pages(_mapping: &MmapMut) {
    #[cfg(target_os = "linux")]
    if _mapping.len() >= HUGE_PAGE {
        _ = _mapping.advise(memmap2::Advice::HugePage);
    }
}
