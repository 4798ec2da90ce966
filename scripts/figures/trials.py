"""Trials of the promises that a test is too short for: surviving kills, and a gate that is right."""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import ROOT, Program, build, table

TRIALS = 20
KERNEL_ENTRY = "pub fn dispatch<W: Vectorized>(self, work: W) -> W::Output {"
# Each call of a kernel spins on for a tenth of the time that it took. Its steps stay the same.
SLOWDOWN = """
    struct Spin(std::time::Instant);
    impl Drop for Spin {
        fn drop(&mut self) {
            let end = self.0.elapsed().mul_f64(1.1);
            while self.0.elapsed() < end {}
        }
    }
    let _spin = Spin(std::time::Instant::now());
"""


def kills(program: Program) -> dict[str, str]:
    rows = []
    chance = random.Random(1)
    kernels = program.json("info")["kernels"]
    for job in ["18 --engine bitmask", "20 --engine color-split"]:
        with tempfile.TemporaryDirectory() as folder:
            command = f"{job} --checkpoint {folder} --checkpoint-every 0.01"
            for _ in range(100):
                settings = f"--threads {chance.randint(1, 3)} --kernel {chance.choice(kernels)}"
                process = subprocess.Popen(program.command(f"{command} {settings}"))
                time.sleep(chance.uniform(0, 0.15))
                process.kill()
                if process.wait() >= 0:
                    sys.exit(f"`{job}` ended by itself, with {process.returncode}")
            merge = subprocess.run(
                program.command(f"merge {folder}"), capture_output=True, text=True, check=False
            )
            saved = next(word for word in merge.stderr.split() if word.endswith("%"))
            rows.append([f"`nqueens {job}`", saved, program.text(command).strip()])
    return {"kills": table(["Count", "Saved after 100 kills", "Total"], rows)}


def gate(program: Program) -> dict[str, str]:
    def alarms(candidate: Program) -> int:
        command = [*program.command("compare"), str(program.path), str(candidate.path)]
        codes = [subprocess.run(command, check=False).returncode for _ in range(TRIALS)]
        if set(codes) - {0, 1}:
            sys.exit(f"the gate ended with {codes}")
        return sum(codes)

    with tempfile.TemporaryDirectory() as folder:
        source = shutil.copytree(
            ROOT, Path(folder, "slow"), ignore=shutil.ignore_patterns("target", ".*")
        )
        kernel = source / "src/simd/kernel.rs"
        before, after = kernel.read_text().split(KERNEL_ENTRY)
        kernel.write_text(before + KERNEL_ENTRY + SLOWDOWN + after)
        slowed = build(source, ROOT / "target/slowed")
    rows = [
        ["The same build", f"{alarms(program)} of {TRIALS}"],
        ["Its kernels slowed by 10%", f"{alarms(slowed)} of {TRIALS}"],
    ]
    return {
        "gate": table(["Candidate", "Runs that failed the gate"], rows)
        + f"\n\nOn {program.machine()}."
    }
