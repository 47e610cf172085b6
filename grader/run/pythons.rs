//! Where the Pythons of this machine may be.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::runtime::children;

/// What may be the usual Python of this major version, the likeliest first.
pub fn usual(major: &str) -> Vec<PathBuf> {
    let names = [format!("python{major}"), format!("python{major}.7"), "python".into()];
    let mut found = Vec::new();
    for name in names.iter().filter(|name| *name != "python3.7") {
        for path in which::which_all(name).into_iter().flatten() {
            match path.parent().and_then(pyenv_root) {
                Some(pyenv) => found.extend(behind_shim(pyenv, &format!("python{major}"))),
                None => found.push(path),
            }
        }
    }
    found
}

/// Each `python3.N` on `PATH` or under pyenv that is newer than `version`, the newest first.
pub fn newer_than(version: &str) -> Vec<PathBuf> {
    let folders = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .flat_map(|folder| match pyenv_root(&folder) {
            Some(pyenv) => {
                children(&pyenv.join("versions")).iter().map(|it| it.join("bin")).collect()
            }
            None => vec![folder],
        })
        .collect::<Vec<_>>();
    let minor = numbers(version).get(1).copied().unwrap_or_default();
    let names = (minor + 1..minor + 20).rev().map(|minor| format!("python3.{minor}"));
    let paths = names.flat_map(|name| folders.iter().map(move |folder| folder.join(&name)));
    paths.filter(|path| path.is_absolute() && path.is_file()).collect()
}

/// pyenv's own folder, if this is the folder of its shims.
fn pyenv_root(folder: &Path) -> Option<&Path> {
    folder.parent().filter(|root| folder.ends_with("shims") && root.join("versions").is_dir())
}

/// What a pyenv shim would start, and then pyenv's other versions, the newest first.
/// The shim itself takes ten times as long as Python, and fails for a version not selected.
fn behind_shim(pyenv: &Path, name: &str) -> Vec<PathBuf> {
    let here = env::current_dir().unwrap_or_default();
    let mut files = here.ancestors().map(|folder| folder.join(".python-version"));
    let selected = env::var("PYENV_VERSION")
        .ok()
        .or_else(|| files.find_map(|file| fs::read_to_string(file).ok()))
        .or_else(|| fs::read_to_string(pyenv.join("version")).ok())
        .unwrap_or_else(|| "system".into());
    let selected: Vec<&str> =
        selected.split([':', ' ', '\r', '\n']).filter(|s| !s.is_empty()).collect();
    let on_path = || which::which_all(name).into_iter().flatten();
    if selected.first() == Some(&"system") && on_path().any(|path| !path.starts_with(pyenv)) {
        return Vec::new();
    }
    let mut versions = children(&pyenv.join("versions"));
    versions.sort_by_cached_key(|version| {
        let name = version.file_name().unwrap_or_default().to_string_lossy();
        let chosen = |wanted: &&str| name == *wanted || name.starts_with(&format!("{wanted}."));
        (selected.iter().position(chosen).unwrap_or(usize::MAX), Reverse(numbers(&name)))
    });
    versions
        .iter()
        .map(|version| version.join("bin").join(name))
        .filter(|path| path.exists())
        .collect()
}

fn numbers(version: &str) -> Vec<u32> {
    version.split('.').map_while(|part| part.parse().ok()).collect()
}
