//! How many processes `srun` or `mpirun` has started on this node. They share its memory.

pub(super) fn ranks_on_this_node() -> u64 {
    ranks_by(|name| std::env::var(name).ok()).unwrap_or(1).max(1)
}

/// MPI's variables come first: `mpirun` runs inside a Slurm job.
fn ranks_by(variable: impl Fn(&str) -> Option<String>) -> Option<u64> {
    let number = |name| variable(name)?.parse().ok();
    number("OMPI_COMM_WORLD_LOCAL_SIZE")
        .or_else(|| number("MPI_LOCALNRANKS"))
        .or_else(|| tasks_on(number("SLURM_NODEID")?, &variable("SLURM_STEP_TASKS_PER_NODE")?))
}

/// In Slurm's `list`, `4(x2),3` means four tasks on each of two nodes, and three on the next.
fn tasks_on(mut node: u64, list: &str) -> Option<u64> {
    for entry in list.split(',') {
        let (tasks, nodes) = entry.trim_end_matches(')').split_once("(x").unwrap_or((entry, "1"));
        match node.checked_sub(nodes.parse().ok()?) {
            Some(among_later) => node = among_later,
            None => return tasks.parse().ok(),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_node_finds_its_entry_in_slurms_list() {
        let tasks = [0, 1, 2, 3].map(|node| tasks_on(node, "4(x2),3"));
        assert_eq!(tasks, [Some(4), Some(4), Some(3), None]);
        assert_eq!(tasks_on(0, "many"), None);
    }

    #[test]
    fn the_innermost_launcher_counts() {
        let set = [
            ("SLURM_NODEID", "0"),
            ("SLURM_STEP_TASKS_PER_NODE", "2(x8)"),
            ("OMPI_COMM_WORLD_LOCAL_SIZE", "16"),
        ];
        let with_first = |count: usize| {
            ranks_by(|name| Some(set[..count].iter().find(|pair| pair.0 == name)?.1.into()))
        };
        assert_eq!([1, 2, 3].map(with_first), [None, Some(2), Some(16)]);
    }
}
