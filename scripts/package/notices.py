"""Prints the license files of the crates that are linked into the program for a target.

Every such file of a crate is taken. Tools that choose one file for each license miss some, such as
the BSD notice of encoding_rs.

Usage, in the repository: python scripts/package/notices.py TARGET
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

NOTICE_NAME = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
RULE = "=" * 80
INTRODUCTION = """\
nqueens is built from the crates below, whose license files follow. It also holds parts of Rust's
standard library, whose notices are in THIRD-PARTY-LICENSES-RUST.html.
"""


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", "--locked", *arguments], encoding="utf-8")


def notices(target: str) -> str:
    tree = cargo("tree", "--target", target, "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()[1:]}
    metadata = json.loads(cargo("metadata", "--format-version=1", "--filter-platform", target))
    crates = {f"{crate['name']} v{crate['version']}": crate for crate in metadata["packages"]}

    lines = [INTRODUCTION]
    files_by_text = defaultdict(list)
    for name in sorted(linked):
        terms = crates[name]["license"]
        folder = Path(crates[name]["manifest_path"]).parent
        files = sorted(file for file in folder.iterdir() if NOTICE_NAME.match(file.name))
        # The Zlib license asks for no notice in a program.
        if not files and "Zlib" not in terms.split(" OR "):
            sys.exit(f"{name} has no license file to ship")
        lines.append(f"{name}: {terms}")
        for file in files:
            files_by_text[file.read_text(encoding="utf-8").strip()].append(f"{name}, {file.name}")
    for text, names in files_by_text.items():
        lines += ["", RULE, *names, RULE, "", text]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(notices(sys.argv[1]).encode())
