//! The description of the machine and the build, which `info` prints and every report holds.
//! It names no user and no host, so it can be published.

use crate::failure::Outcome;
use crate::show::csv;
use n_queens::Kernel;
use serde::{Deserialize, Serialize};
use std::env::consts::{ARCH, OS};
use std::time::SystemTime;
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

/// An optional field is absent from the reports of version 0.1, or unknown on some systems.
#[derive(Serialize, Deserialize)]
pub struct Machine {
    /// The version of `nqueens`.
    pub version: String,
    /// The profile and the platform, as in "release x86_64-linux".
    pub build: String,
    pub cpu: String,
    /// The threads that it takes to use every CPU that this process may use.
    pub threads: usize,
    /// The kernels that the CPU can run, best first.
    pub kernels: Vec<String>,
    /// The family and model, which tell generations apart where a virtual machine gives only the brand.
    pub cpu_id: Option<String>,
    pub physical_cores: Option<usize>,
    pub logical_cores: Option<usize>,
    pub memory_bytes: Option<u64>,
    pub os: Option<String>,
    /// The day of the measurement, in UTC.
    pub date: Option<String>,
    pub rustc: Option<String>,
    pub target: Option<String>,
    pub flags: Option<String>,
}

/// The keys of a machine that a CSV report has, in the order of its columns.
const CSV_COLUMNS: [&str; 12] = [
    "cpu",
    "version",
    "build",
    "cpu_id",
    "physical_cores",
    "logical_cores",
    "memory_bytes",
    "os",
    "date",
    "rustc",
    "target",
    "flags",
];

impl Machine {
    pub fn detect() -> Outcome<Self> {
        let wanted = RefreshKind::nothing()
            .with_cpu(CpuRefreshKind::nothing())
            .with_memory(MemoryRefreshKind::nothing().with_ram());
        let system = System::new_with_specifics(wanted);
        Ok(Self {
            version: env!("CARGO_PKG_VERSION").into(),
            build: build(),
            cpu: cpu_brand(&system).unwrap_or("unknown").into(),
            threads: n_queens::default_threads()?,
            kernels: Kernel::available().iter().map(Kernel::to_string).collect(),
            cpu_id: cpu_id(),
            physical_cores: System::physical_core_count(),
            logical_cores: Some(system.cpus().len()).filter(|&cores| cores > 0),
            memory_bytes: Some(system.total_memory()).filter(|&bytes| bytes > 0),
            os: System::long_os_version(),
            date: today(),
            rustc: Some(env!("NQUEENS_BUILD_RUSTC").into()),
            target: Some(env!("NQUEENS_BUILD_TARGET").into()),
            flags: Some(flags(
                env!("NQUEENS_BUILD_OPT_LEVEL"),
                env!("NQUEENS_BUILD_RUSTFLAGS"),
            )),
        })
    }

    /// Whether times on the two machines can be compared. The program and its compiler may differ.
    pub fn is_like(&self, other: &Self) -> bool {
        let has_same_id = match (&self.cpu_id, &other.cpu_id) {
            (Some(own_id), Some(other_id)) => own_id == other_id,
            _ => true,
        };
        has_same_id
            && self.cpu == other.cpu
            && self.build == other.build
            && self.threads == other.threads
            && self.kernels == other.kernels
    }

    /// The CPU's brand, with its family and model if they are known.
    pub fn cpu_model(&self) -> String {
        match &self.cpu_id {
            Some(id) => format!("{} ({id})", self.cpu),
            None => self.cpu.clone(),
        }
    }

    /// The numbers of cores, as in "8 physical, 16 logical".
    pub fn cores(&self) -> Option<String> {
        let logical = self.logical_cores?;
        Some(match self.physical_cores {
            Some(physical) => format!("{physical} physical, {logical} logical"),
            None => format!("{logical} logical"),
        })
    }

    /// The size of the memory, as in "23.5 GiB".
    pub fn memory(&self) -> Option<String> {
        let gibibytes = self.memory_bytes? as f64 / f64::from(1 << 30);
        Some(format!("{gibibytes:.1} GiB"))
    }

    /// One line that describes the machine, and one that describes the build.
    pub fn lines(&self) -> [String; 2] {
        [self.hardware_line(), self.build_line()]
    }

    fn hardware_line(&self) -> String {
        let kernels = self.kernels.join(" ");
        let mut parts = vec![self.cpu_model()];
        parts.extend(self.cores().map(|cores| format!("{cores} cores")));
        parts.extend(self.memory());
        parts.extend(self.os.clone());
        parts.push(format!("threads {}, kernels {kernels}", self.threads));
        parts.join("; ")
    }

    fn build_line(&self) -> String {
        let mut parts = vec![format!("nqueens {}, {}", self.version, self.build)];
        parts.extend(self.rustc.as_ref().map(|rustc| format!("rustc {rustc}")));
        parts.extend(self.target.clone());
        parts.extend(self.flags.clone());
        parts.extend(self.date.clone());
        parts.join("; ")
    }

    /// The fields that describe the machine in each line of a CSV report.
    pub fn csv_fields(&self) -> csv::Record {
        csv::select(&serde_json::json!(self), &CSV_COLUMNS)
    }
}

fn build() -> String {
    let profile = if cfg!(debug_assertions) {
        "debug"
    } else {
        "release"
    };
    format!("{profile} {ARCH}-{OS}")
}

fn cpu_brand(system: &System) -> Option<&str> {
    let brand = system.cpus().first()?.brand().trim();
    (!brand.is_empty()).then_some(brand)
}

fn today() -> Option<String> {
    // `humantime` panics if the clock is set before 1970.
    let now = SystemTime::now().max(SystemTime::UNIX_EPOCH);
    let timestamp = humantime::format_rfc3339_seconds(now).to_string();
    let (date, _time) = timestamp.split_once('T')?;
    Some(date.into())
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

/// The compiler's flags as one line. Cargo separates `encoded_rustflags` with the character 0x1f.
fn flags(opt_level: &str, encoded_rustflags: &str) -> String {
    let given = encoded_rustflags
        .split('\x1f')
        .filter(|flag| !flag.is_empty());
    let mut flags = vec![format!("-Copt-level={opt_level}")];
    flags.extend(given.map(without_path));
    flags.join(" ")
}

/// Replaces a path in a flag with `PATH`, since a path could name its user.
fn without_path(flag: &str) -> String {
    let Some((before_slash, _)) = flag.split_once(['/', '\\']) else {
        return flag.into();
    };
    match before_slash.split_once('=') {
        Some((option, _)) => format!("{option}=PATH"),
        None if flag.starts_with("-L") => "-LPATH".into(),
        None => "PATH".into(),
    }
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
