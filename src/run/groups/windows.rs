//! The calls that count processor groups, and move a thread to one.
#![allow(unsafe_code)]

use super::{Group, seat};
use crate::engine::lock;
use std::sync::{LazyLock, Mutex};
use windows_sys::Win32::System::SystemInformation::GROUP_AFFINITY;
use windows_sys::Win32::System::Threading::{
    GetActiveProcessorCount, GetActiveProcessorGroupCount, GetCurrentProcess, GetCurrentThread,
    GetProcessAffinityMask, GetThreadGroupAffinity, SetThreadGroupAffinity,
};

/// The processor groups, or `None` if there is only one, or if the process was confined, as by
/// `start /affinity`.
/// It is read before any thread moves, which would hide the process's mask.
static GROUPS: LazyLock<Option<Mutex<Vec<Group>>>> = LazyLock::new(|| {
    let (mut allowed, mut present) = (0, 0);
    // SAFETY: the handle stands for this process, and the calls write only to the two masks.
    let groups: Vec<Group> = unsafe {
        GetProcessAffinityMask(GetCurrentProcess(), &mut allowed, &mut present);
        (0..GetActiveProcessorGroupCount())
            .map(|group| Group {
                cpus: GetActiveProcessorCount(group).max(1) as usize,
                workers: 0,
            })
            .collect()
    };
    (groups.len() > 1 && allowed == present).then(|| Mutex::new(groups))
});

/// The CPUs of all the groups, if this process may use several.
pub fn cpus() -> Option<usize> {
    Some(lock(GROUPS.as_ref()?).iter().map(|group| group.cpus).sum())
}

/// A worker's place in a group, until it is dropped.
pub struct Seat {
    groups: &'static Mutex<Vec<Group>>,
    group: usize,
}

impl Seat {
    /// Seats the calling thread. One that cannot be moved works where it is.
    pub fn take() -> Option<Self> {
        let groups = GROUPS.as_ref()?;
        let mut affinity = GROUP_AFFINITY::default();
        // SAFETY: the handle stands for this thread, and the call writes only to `affinity`.
        unsafe { GetThreadGroupAffinity(GetCurrentThread(), &mut affinity) };
        let mut all = lock(groups);
        let home = Some(usize::from(affinity.Group)).filter(|&home| home < all.len())?;
        let group = seat(&mut all, home);
        if group != home {
            affinity.Group = group as u16;
            affinity.Mask = usize::MAX >> usize::BITS.saturating_sub(all[group].cpus as u32);
            // SAFETY: as above, and the call only reads `affinity`.
            unsafe { SetThreadGroupAffinity(GetCurrentThread(), &affinity, std::ptr::null_mut()) };
        }
        Some(Self { groups, group })
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        lock(self.groups)[self.group].workers -= 1;
    }
}
