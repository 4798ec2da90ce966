//! Windows divides its CPUs into processor groups of at most 64. The usual calls count only one
//! group, and before Windows 11 a thread stays in its creator's group unless it is moved. So we
//! count all the groups, and seat each worker in one that has room. See "Processor Groups" in
//! Microsoft's docs.

#[cfg(windows)]
pub(super) mod windows;

struct Group {
    cpus: usize,
    /// The workers in the group, from all of this process's pools.
    workers: usize,
}

/// Seats a worker that started in the group `home`, and returns its group. It stays at home while
/// that has a free CPU, since Windows has spread the processes over the groups already.
fn seat(groups: &mut [Group], home: usize) -> usize {
    let load = |group: usize| groups[group].workers as f64 / groups[group].cpus as f64;
    let emptiest = (0..groups.len()).min_by(|&one, &other| load(one).total_cmp(&load(other)));
    let group = emptiest.filter(|_| load(home) >= 1.0).unwrap_or(home);
    groups[group].workers += 1;
    group
}

#[test]
fn workers_fill_their_own_group_and_then_every_cpu_before_any_shares_one() {
    let seated = |workers: usize| {
        let mut groups = [64, 64, 16].map(|cpus| Group { cpus, workers: 0 });
        for _ in 0..workers {
            seat(&mut groups, 1);
        }
        groups.map(|group| group.workers)
    };
    let expected = [[0, 64, 0], [32, 64, 8], [64, 64, 16], [128, 128, 32]];
    assert_eq!([64, 104, 144, 288].map(seated), expected);
}
