//! Landlock's rules: which files a hand-in can reach.
//!
//! Only the rights of Landlock's first version are relied on, and seccomp does the rest, so a
//! hand-in meets the same walls on Linux 5.13 as on the newest kernel.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset,
    RulesetAttr, RulesetCreatedAttr, RulesetError,
};

use crate::run::runtime::children;

/// What every program needs in order to start.
const SYSTEM: [&str; 10] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/etc/ld.so.cache",
    "/usr/share/zoneinfo",
    "/usr/share/terminfo",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];

/// Whether the kernel can deny these rights.
pub fn supports(rights: BitFlags<AccessFs>) -> bool {
    let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset.handle_access(rights).and_then(Ruleset::create).is_ok()
}

/// The rights of Landlock's first version.
pub fn first_rights() -> BitFlags<AccessFs> {
    AccessFs::from_all(ABI::V1)
}

/// Rules that allow reading `readable`, less what is `hidden` in it, and writing in `scratch`.
pub fn ruleset(readable: &[PathBuf], hidden: &[PathBuf], scratch: &Path) -> io::Result<OwnedFd> {
    let real = |path: &PathBuf| path.canonicalize().ok();
    let hidden: Vec<PathBuf> = hidden.iter().filter_map(real).collect();
    let roots = [readable, &SYSTEM.map(PathBuf::from)].concat();
    let mut paths = Vec::new();
    for root in roots.iter().filter_map(real) {
        carve(root, &hidden, &mut paths);
    }
    // No links, pipes or devices: the grader works in this folder too, and must not be led astray.
    let writing = AccessFs::from_read(ABI::V1)
        | AccessFs::WriteFile
        | AccessFs::MakeReg
        | AccessFs::MakeDir
        | AccessFs::RemoveFile
        | AccessFs::RemoveDir
        | AccessFs::Refer;
    let grants = paths.into_iter().map(|path| (path, AccessFs::from_read(ABI::V1))).chain([
        ("/dev/null".into(), AccessFs::ReadFile | AccessFs::WriteFile),
        (scratch.into(), writing),
    ]);
    let rules = grants.filter_map(|(path, rights)| {
        let rights = if path.is_dir() { rights } else { rights & AccessFs::from_file(ABI::V1) };
        Some(Ok::<_, RulesetError>(PathBeneath::new(PathFd::new(path).ok()?, rights)))
    });
    let ruleset = Ruleset::default().handle_access(first_rights() | AccessFs::Refer);
    let ruleset = ruleset.and_then(Ruleset::create).and_then(|ruleset| ruleset.add_rules(rules));
    Option::from(ruleset.map_err(io::Error::other)?).ok_or(io::ErrorKind::Unsupported.into())
}

/// Adds `root` to `paths`, or, since a rule covers a whole tree, its parts around what is hidden.
fn carve(root: PathBuf, hidden: &[PathBuf], paths: &mut Vec<PathBuf>) {
    if !hidden.iter().any(|path| path.starts_with(&root)) {
        paths.push(root);
    } else if !hidden.contains(&root) {
        // A link needs no rule of its own: what counts is where it leads.
        for child in children(&root).into_iter().filter(|child| !child.is_symlink()) {
            carve(child, hidden, paths);
        }
    }
}
