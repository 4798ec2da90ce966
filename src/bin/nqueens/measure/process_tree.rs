//! Starting a program so that nothing it starts outlives its run: in a process group on Unix, and in
//! a job on Windows. `child` uses it.

use shared_child::SharedChild;
use std::io;
use std::process::Command;
use std::sync::Arc;

/// A program, and all the processes that it has started. Dropping this kills them.
pub struct ProcessTree {
    pub leader: Arc<SharedChild>,
    /// Windows ends a job's processes as its last handle closes, even if we are killed.
    #[cfg(windows)]
    _job: win32job::Job,
}

impl ProcessTree {
    #[cfg(unix)]
    pub fn start(command: &mut Command) -> io::Result<Self> {
        std::os::unix::process::CommandExt::process_group(command, 0);
        Ok(Self {
            leader: SharedChild::spawn(command)?.into(),
        })
    }

    #[cfg(windows)]
    pub fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::windows::{io::AsRawHandle, process::CommandExt};
        use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        // A new group ignores Ctrl-C, which would otherwise end it before we hear of it.
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // Assigning fails for a program that has ended already, which needs no job.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok(Self {
            leader: SharedChild::new(child)?.into(),
            _job: job,
        })
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(group) = rustix::process::Pid::from_raw(self.leader.id() as i32) {
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
        // The leader may have left its group.
        let _ = self.leader.kill();
    }
}
