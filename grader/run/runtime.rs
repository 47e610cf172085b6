//! Finds interpreters and compilers, and says what each needs to read.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::settings::{Lisp, OtherLanguage, words};
use super::{Fault, Settings, platform};

/// What runs a hand-in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Python3,
    Python2,
    Lisp,
    Rust,
    Other(String),
}

/// A language's installation on this machine.
#[derive(Clone, Debug)]
pub struct Runtime {
    pub kind: Kind,
    /// The interpreter, or the tools of a language that is built.
    pub programs: Vec<PathBuf>,
    /// The files and folders that it consists of.
    pub readable: Vec<PathBuf>,
    /// The variables that it is started with.
    pub environment: Vec<(&'static str, OsString)>,
}

/// What compilers and shell scripts take for granted. Interpreters get none of it.
const TOOLS: [&str; 7] = [
    "/usr/bin",
    "/bin",
    "/usr/libexec",
    "/usr/include",
    "/usr/share",
    "/usr/local/lib",
    "/etc/ld.so.conf",
];

impl Runtime {
    pub fn find(kind: &Kind, settings: &Settings) -> Result<Self, Fault> {
        let environment = platform::needed_variables();
        let mut runtime =
            Self { kind: kind.clone(), programs: vec![], readable: vec![], environment };
        match kind {
            Kind::Python3 => runtime.add_python("3", settings.python3.as_deref())?,
            Kind::Python2 => runtime.add_python("2", settings.python2.as_deref())?,
            Kind::Lisp => runtime.add_lisp(settings)?,
            Kind::Rust => runtime.add_rust()?,
            Kind::Other(name) => runtime.add_other(name, other_language(settings, name)?)?,
        }
        runtime.readable.extend(settings.readable.iter().cloned());
        Ok(runtime)
    }

    /// A text that changes when the installation does.
    pub fn fingerprint(&self) -> String {
        let stamp = |path: &PathBuf| {
            let stamp = fs::metadata(path).and_then(|found| Ok((found.len(), found.modified()?)));
            format!("{} {:?}\n", path.display(), stamp.ok())
        };
        self.programs.iter().chain(self.package_folders()).map(stamp).collect()
    }

    /// Where a Python's packages are installed.
    pub fn package_folders(&self) -> impl Iterator<Item = &PathBuf> {
        let names = ["site-packages", "dist-packages"];
        self.readable.iter().filter(move |path| names.iter().any(|name| path.ends_with(name)))
    }

    /// The tool with this name.
    pub fn program(&self, name: &str) -> Option<&Path> {
        let named =
            |path: &&PathBuf| path.with_extension("").ends_with(name) || path.ends_with(name);
        self.programs.iter().find(named).map(PathBuf::as_path)
    }

    /// Adds a program, and the libraries that are installed with it.
    fn add_program(&mut self, program: PathBuf) {
        let real = platform::real_path(&program).unwrap_or_else(|_| program.clone());
        let bin = real.parent().filter(|folder| folder.ends_with("bin"));
        if let Some(prefix) = bin.and_then(Path::parent)
            && env::home_dir().is_none_or(|home| home != prefix)
        {
            let parts = ["lib", "lib64", "libexec", "conf", "include", "release"];
            self.readable.extend(parts.map(|part| prefix.join(part)));
        }
        self.readable.push(real);
        self.programs.push(program);
    }

    fn add_python(&mut self, major: &str, chosen: Option<&Path>) -> Result<(), Fault> {
        let probe = include_str!("drivers/probe.py");
        let candidates = chosen.map_or_else(|| pythons(major), |path| vec![path.into()]);
        for candidate in candidates {
            let answer = ask(&candidate, &["-E", "-s", "-S", "-c", probe]).unwrap_or_default();
            let mut lines = answer.lines();
            if let (true, Some(program)) = (lines.next() == Some(major), lines.next()) {
                self.add_program(program.into());
                self.readable.extend(lines.map(PathBuf::from));
                let fixed = [
                    ("PYTHONHASHSEED", "0"),
                    ("PYTHONIOENCODING", "utf-8:replace"),
                    ("PYTHONUTF8", "1"),
                    // NumPy would start a thread for each core.
                    ("OMP_NUM_THREADS", "1"),
                    ("OPENBLAS_NUM_THREADS", "1"),
                ];
                self.environment.extend(fixed.map(|(name, value)| (name, value.into())));
                return Ok(());
            }
        }
        let package = if major == "2" { "Python 2.7" } else { "Python 3" };
        Err(missing(package, chosen, &format!("run.python{major}")))
    }

    fn add_lisp(&mut self, settings: &Settings) -> Result<(), Fault> {
        let name = if settings.lisp == Lisp::Sbcl { "sbcl" } else { "clisp" };
        let chosen = settings.lisp_program.as_deref();
        let program = locate(chosen.unwrap_or(name.as_ref()))
            .ok_or_else(|| missing(name, chosen, "run.lisp_program"))?;
        self.add_program(platform::real_path(&program).unwrap_or(program));
        // An SBCL that was moved after it was built finds its core only by this variable.
        if let Some(home) = env::var_os("SBCL_HOME").filter(|home| !home.is_empty()) {
            self.readable.push(home.clone().into());
            self.environment.push(("SBCL_HOME", home));
        }
        Ok(())
    }

    fn add_rust(&mut self) -> Result<(), Fault> {
        // The `rustc` on PATH is usually rustup, which would need its settings and the network.
        let sysroot = ask("rustc".as_ref(), &["--print", "sysroot"]).ok_or_else(|| {
            Fault("This hand-in needs Rust: install it, with rustc on PATH.".into())
        })?;
        let bin = Path::new(sysroot.trim()).join("bin");
        for tool in ["rustc", "cargo"] {
            if let Some(program) = locate(&bin.join(tool)).or_else(|| locate(tool.as_ref())) {
                self.add_program(program);
            }
        }
        if let Some(linker) = locate("cc".as_ref()) {
            self.add_program(linker);
        }
        self.add_tools();
        Ok(())
    }

    fn add_other(&mut self, name: &str, language: &OtherLanguage) -> Result<(), Fault> {
        let programs = language.lines().filter_map(|line| words(line).into_iter().next());
        for word in programs.filter(|word| !is_built(word)) {
            let program = locate(word.as_ref()).ok_or_else(|| {
                Fault(format!("This {name} hand-in needs {word}: install it and put it on PATH."))
            })?;
            self.add_program(program);
        }
        // Debian and Fedora keep parts of the JDK in /etc/java* and /etc/crypto-policies.
        let jdk = |path: &PathBuf| begins(path, "java") || begins(path, "crypto-policies");
        self.readable.extend(children("/etc".as_ref()).into_iter().filter(jdk));
        self.add_tools();
        Ok(())
    }

    fn add_tools(&mut self) {
        self.readable.extend(TOOLS.map(PathBuf::from));
        let folders = self.programs.iter().filter_map(|program| program.parent());
        let path = env::join_paths(folders.chain(TOOLS[..2].iter().map(Path::new)));
        self.environment.push(("PATH", path.unwrap_or_default()));
    }
}

/// The settings of the language with this name.
pub fn other_language<'a>(settings: &'a Settings, name: &str) -> Result<&'a OtherLanguage, Fault> {
    let language = settings.languages.get(name);
    language.ok_or_else(|| Fault(format!("The course's settings have no language {name:?}.")))
}

/// Whether the first word of a line names a file in the working folder, such as `./solver`.
pub fn is_built(word: &str) -> bool {
    word.contains('/') && Path::new(word).is_relative()
}

fn missing(package: &str, chosen: Option<&Path>, key: &str) -> Fault {
    Fault(match chosen {
        Some(path) => format!(
            "This hand-in needs {package}, but {key} in course.toml is {}, which does not run it. \
             Install it there, or correct the setting.",
            path.display()
        ),
        None => format!(
            "This hand-in needs {package}: install it, or give its path as {key} in course.toml."
        ),
    })
}

/// A program's full path, from its name or path.
fn locate(program: &Path) -> Option<PathBuf> {
    which::which(program).ok().and_then(|found| std::path::absolute(found).ok())
}

/// What a program of the instructor's prints, if it succeeds.
fn ask(program: &Path, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned())
}

/// What may be a Python of this major version, the likeliest first.
fn pythons(major: &str) -> Vec<PathBuf> {
    let names = [format!("python{major}"), format!("python{major}.7"), "python".into()];
    let mut found = Vec::new();
    for name in names.iter().filter(|name| *name != "python3.7") {
        for path in which::which_all(name).into_iter().flatten() {
            match path.parent().filter(|folder| folder.ends_with("shims")).and_then(Path::parent) {
                Some(pyenv) if pyenv.join("versions").is_dir() => {
                    found.extend(behind_shim(pyenv, &format!("python{major}")));
                }
                _ => found.push(path),
            }
        }
    }
    found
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
        let numbers: Vec<u32> = name.split('.').map_while(|part| part.parse().ok()).collect();
        (selected.iter().position(chosen).unwrap_or(usize::MAX), std::cmp::Reverse(numbers))
    });
    versions
        .iter()
        .map(|version| version.join("bin").join(name))
        .filter(|path| path.exists())
        .collect()
}

fn begins(path: &Path, start: &str) -> bool {
    path.file_name().and_then(OsStr::to_str).is_some_and(|name| name.starts_with(start))
}

/// What is in a folder, in order. Nothing is, if it cannot be read.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
