//! What Slurm and MPI launchers say of this node's memory: how much the job has, and how many
//! processes share it.

use std::env;

/// The bytes that Slurm has given this job on this node. Many sites enforce that by polling, with no
/// control group to read it from.
pub(super) fn memory_on_this_node() -> Option<u64> {
    // A job that has all of a node's memory is given 0.
    let mebibytes = |name| number(name).filter(|&mebibytes| mebibytes > 0);
    let by_node = mebibytes("SLURM_MEM_PER_NODE").map(u64::from);
    let by_cpus = mebibytes("SLURM_MEM_PER_CPU")
        .zip(number("SLURM_CPUS_ON_NODE"))
        .map(|(each, cpus)| u64::from(each) * u64::from(cpus));
    let least = by_node.into_iter().chain(by_cpus).min()?;
    Some(least.saturating_mul(1 << 20))
}

/// How many processes `srun` or `mpirun` has started on this node.
/// MPI's variables come first: `mpirun` runs inside a Slurm job.
pub(super) fn ranks_on_this_node() -> u64 {
    let mpi = || number("OMPI_COMM_WORLD_LOCAL_SIZE").or_else(|| number("MPI_LOCALNRANKS"));
    mpi()
        .or_else(slurm_tasks)
        .map_or(1, |ranks| ranks.max(1).into())
}

fn number(name: &str) -> Option<u32> {
    env::var(name).ok()?.parse().ok()
}

/// Slurm lists the node's tasks anew for each step and batch script. A `SLURM_STEP_` variable may
/// be left over from the shell that submitted the job.
fn slurm_tasks() -> Option<u32> {
    let tasks = env::var("SLURM_GTIDS").ok()?.split(',').count();
    (!is_typed_into_a_task()).then_some(tasks as u32)
}

/// `srun --pty bash` gives one task a terminal, and the other shells end at once. The terminal tells
/// that task, since the steps that it starts inherit its `SLURM_PTY_` variables.
fn is_typed_into_a_task() -> bool {
    number("SLURM_TASK_PID") != Some(std::process::id()) && std::fs::File::open("/dev/tty").is_ok()
}
