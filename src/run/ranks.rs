//! How many processes `srun` or `mpirun` has started on this node. They share its memory.

use std::env;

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
