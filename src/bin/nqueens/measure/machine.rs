//! The machine and the build, described well enough to publish. It names no user and no host.

use crate::failure::Outcome;
use crate::show::csv;
use n_queens::Kernel;
use serde::{Deserialize, Serialize};
use std::time::SystemTime;
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

/// What is optional here is absent from the reports of version 0.1, or unknown on some systems.
#[derive(Default, Serialize, Deserialize)]
pub struct Machine {
    pub version: String,
    pub build: String,
    pub cpu: String,
    /// Those that a count uses by default.
    pub threads: usize,
    /// Best first.
    pub kernels: Vec<String>,
    /// Tells generations apart where a virtual machine gives only the brand.
    pub cpu_id: Option<String>,
    pub physical_cores: Option<usize>,
    pub logical_cores: Option<usize>,
    pub memory_bytes: Option<u64>,
    pub os: Option<String>,
    /// In UTC.
    pub date: Option<String>,
    pub rustc: Option<String>,
    pub target: Option<String>,
    pub flags: Option<String>,
}

impl Machine {
    pub fn detect() -> Outcome<Self> {
        let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
        let system =
            System::new_with_specifics(wanted.with_memory(MemoryRefreshKind::nothing().with_ram()));
        let cpu = system
            .cpus()
            .first()
            .map(|cpu| cpu.brand().trim())
            .filter(|brand| !brand.is_empty());
        let profile = if cfg!(debug_assertions) {
            "debug"
        } else {
            "release"
        };
        let now = humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH));
        Ok(Self {
            version: env!("CARGO_PKG_VERSION").into(),
            build: format!(
                "{profile} {}-{}",
                std::env::consts::ARCH,
                std::env::consts::OS
            ),
            cpu: cpu.unwrap_or("unknown").into(),
            threads: n_queens::default_threads()?,
            kernels: Kernel::available().iter().map(Kernel::to_string).collect(),
            cpu_id: cpu_id(),
            physical_cores: System::physical_core_count(),
            logical_cores: Some(system.cpus().len()).filter(|&cores| cores > 0),
            memory_bytes: Some(system.total_memory()).filter(|&bytes| bytes > 0),
            os: System::long_os_version(),
            date: now.to_string().split('T').next().map(Into::into),
            rustc: Some(env!("NQUEENS_BUILD_RUSTC").into()),
            target: Some(env!("NQUEENS_BUILD_TARGET").into()),
            flags: Some(flags(
                env!("NQUEENS_BUILD_OPT_LEVEL"),
                env!("NQUEENS_BUILD_RUSTFLAGS"),
            )),
        })
    }

    /// Whether times on the two can be compared. The program and its compiler may differ.
    pub fn is_like(&self, other: &Self) -> bool {
        let ids = self.cpu_id.as_ref().zip(other.cpu_id.as_ref());
        (&self.build, &self.cpu, self.threads) == (&other.build, &other.cpu, other.threads)
            && self.kernels == other.kernels
            && ids.is_none_or(|(one, other)| one == other)
    }

    pub fn cpu_model(&self) -> String {
        self.cpu_id
            .as_ref()
            .map_or(self.cpu.clone(), |id| format!("{} ({id})", self.cpu))
    }

    pub fn cores(&self) -> Option<String> {
        let physical = self
            .physical_cores
            .map_or(String::new(), |cores| format!("{cores} physical, "));
        Some(format!("{physical}{} logical", self.logical_cores?))
    }

    pub fn memory(&self) -> Option<String> {
        Some(format!(
            "{:.1} GiB",
            self.memory_bytes? as f64 / f64::from(1 << 30)
        ))
    }

    /// The machine, and then the build, each in one line.
    pub fn lines(&self) -> [String; 2] {
        let line = |parts: &[Option<String>]| {
            parts
                .iter()
                .flatten()
                .map(String::as_str)
                .collect::<Vec<_>>()
                .join("; ")
        };
        let cores = self.cores().map(|cores| format!("{cores} cores"));
        let usable = format!(
            "threads {}, kernels {}",
            self.threads,
            self.kernels.join(" ")
        );
        let program = format!("nqueens {}, {}", self.version, self.build);
        let rustc = self.rustc.as_ref().map(|rustc| format!("rustc {rustc}"));
        [
            line(&[
                Some(self.cpu_model()),
                cores,
                self.memory(),
                self.os.clone(),
                Some(usable),
            ]),
            line(&[
                Some(program),
                rustc,
                self.target.clone(),
                self.flags.clone(),
                self.date.clone(),
            ]),
        ]
    }

    /// The columns that every CSV report ends with.
    pub fn csv_fields(&self) -> csv::Row {
        let names = "cpu version build cpu_id physical_cores logical_cores memory_bytes os date \
                     rustc target flags";
        csv::fields(&serde_json::json!(self), names)
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn cpu_id() -> Option<String> {
    let id = raw_cpuid::CpuId::new().get_feature_info()?;
    Some(format!(
        "family {}, model {}",
        id.family_id(),
        id.model_id()
    ))
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
fn cpu_id() -> Option<String> {
    None
}

/// The compiler's flags as one line. A path could name its user, so only its option is kept.
fn flags(opt_level: &str, encoded_rustflags: &str) -> String {
    let without_path = |flag: &str| match flag.find(['/', '\\']) {
        Some(slash) => {
            let option = flag[..slash]
                .find('=')
                .map_or("", |equals| &flag[..=equals]);
            let option = if option.is_empty() && flag.starts_with("-L") {
                "-L"
            } else {
                option
            };
            format!("{option}PATH")
        }
        None => flag.into(),
    };
    let given = encoded_rustflags
        .split('\x1f')
        .filter(|flag| !flag.is_empty())
        .map(without_path);
    std::iter::once(format!("-Copt-level={opt_level}"))
        .chain(given)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn flags_keep_their_options_and_lose_their_paths() {
    let given = [
        "-Ctarget-cpu=native",
        "-L/home/ann/lib",
        "-C",
        "profile-use=C:\\Users\\Ann Lee\\p",
        "--remap-path-prefix",
        "/home/ann=ann",
    ];
    assert_eq!(
        flags("3", &given.join("\x1f")),
        "-Copt-level=3 -Ctarget-cpu=native -LPATH -C profile-use=PATH --remap-path-prefix PATH"
    );
    assert_eq!(flags("0", ""), "-Copt-level=0");
}
