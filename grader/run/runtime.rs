//! Finds interpreters and compilers, and says what each needs to read.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, fs, io};

use super::{platform, pythons};
use crate::course::{Lisp, OtherLanguage, RunSettings, words};
use crate::model::Fault;

/// What runs a hand-in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Python3,
    Python2,
    /// A Python 3 that is newer than the usual one.
    NewestPython,
    Lisp,
    Rust,
    Other(String),
}

/// A language's installation on this machine.
#[derive(Debug)]
pub struct Runtime {
    pub kind: Kind,
    /// The interpreter, or the tools of a language that is built.
    pub programs: Vec<PathBuf>,
    /// The files and folders that it consists of.
    pub readable: Vec<PathBuf>,
    /// The variables that it is started with.
    pub environment: Vec<(&'static str, OsString)>,
    /// A Python's version, such as `3.12`.
    pub version: String,
    /// Set once it has hung as it started.
    hangs: OnceLock<Fault>,
}

/// What compilers, shell scripts and a call of `clear` take for granted.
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
    pub fn find(kind: &Kind, settings: &RunSettings) -> Result<Self, Fault> {
        Self::new(kind, settings, |runtime| match kind {
            Kind::Python3 | Kind::NewestPython => runtime.add_usual_python("3", settings),
            Kind::Python2 => runtime.add_usual_python("2", settings),
            Kind::Lisp => runtime.add_lisp(settings),
            Kind::Rust => runtime.add_rust(),
            Kind::Other(name) => runtime.add_other(&settings.languages[name]),
        })
    }

    /// The newest Python, if it is newer than the `usual` one and the course has not chosen that.
    pub fn newest_python(usual: &Self, settings: &RunSettings) -> Result<Self, Fault> {
        let newer = settings.python3.is_none().then(|| pythons::newer_than(&usual.version));
        Self::new(&Kind::NewestPython, settings, |runtime| {
            let found = runtime.add_python("3", newer.unwrap_or_default());
            found.then_some(()).ok_or_else(|| missing("a newer Python", None))
        })
    }

    fn new(
        kind: &Kind,
        settings: &RunSettings,
        add_programs: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<Self, Fault> {
        let (environment, readable) = (platform::needed_variables(), settings.readable.clone());
        let (programs, version, hangs) = Default::default();
        let mut runtime =
            Self { kind: kind.clone(), programs, readable, environment, version, hangs };
        add_programs(&mut runtime)?;
        runtime.add_tools();
        Ok(runtime)
    }

    /// Starts the interpreter by `start`. One that hangs is waited for once, not for each hand-in.
    pub fn start<T>(&self, start: impl FnOnce() -> io::Result<T>) -> Result<T, Fault> {
        self.hangs.get().cloned().map_or(Ok(()), Err)?;
        start().map_err(|error| {
            let program = self.programs[0].display().to_string();
            let fault = Fault::Broken { program, said: error.to_string() };
            if error.kind() == io::ErrorKind::TimedOut {
                self.hangs.get_or_init(|| fault.clone());
            }
            fault
        })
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
    fn package_folders(&self) -> impl Iterator<Item = &PathBuf> {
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

    fn add_usual_python(&mut self, major: &str, settings: &RunSettings) -> Result<(), Fault> {
        let (name, key, chosen) = match major {
            "2" => ("Python 2.7", "python2", &settings.python2),
            _ => ("Python 3", "python3", &settings.python3),
        };
        let candidates = chosen.clone().map_or_else(|| pythons::usual(major), |path| vec![path]);
        let found = self.add_python(major, candidates);
        found.then_some(()).ok_or_else(|| missing(name, Some((key, chosen.clone()))))
    }

    /// Adds the first of `candidates` that is a Python of this major version, if one is.
    fn add_python(&mut self, major: &str, candidates: Vec<PathBuf>) -> bool {
        let probe = include_str!("drivers/probe.py");
        for candidate in candidates {
            let answer = ask(&candidate, &["-E", "-s", "-S", "-c", probe]).unwrap_or_default();
            let mut lines = answer.lines();
            let version = lines.next().filter(|version| version.starts_with(major));
            if let (Some(version), Some(program)) = (version, lines.next()) {
                self.version = version.into();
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
                return true;
            }
        }
        false
    }

    fn add_lisp(&mut self, settings: &RunSettings) -> Result<(), Fault> {
        let name = if settings.lisp == Lisp::Sbcl { "sbcl" } else { "clisp" };
        let chosen = settings.lisp_program.as_deref();
        let program = locate(chosen.unwrap_or(name.as_ref()))
            .ok_or_else(|| missing(name, Some(("lisp_program", settings.lisp_program.clone()))))?;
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
        let sysroot =
            ask("rustc".as_ref(), &["--print", "sysroot"]).ok_or_else(|| missing("rustc", None))?;
        let bin = Path::new(sysroot.trim()).join("bin");
        for tool in ["rustc", "cargo"] {
            if let Some(program) = locate(&bin.join(tool)).or_else(|| locate(tool.as_ref())) {
                self.add_program(program);
            }
        }
        if let Some(linker) = locate("cc".as_ref()) {
            self.add_program(linker);
        }
        Ok(())
    }

    fn add_other(&mut self, language: &OtherLanguage) -> Result<(), Fault> {
        let programs = language.lines().filter_map(|line| words(line).into_iter().next());
        for word in programs.filter(|word| !is_built(word)) {
            let program = locate(word.as_ref()).ok_or_else(|| missing(&word, None))?;
            self.add_program(program);
        }
        // Debian and Fedora keep parts of the JDK in /etc/java* and /etc/crypto-policies.
        let jdk = |path: &PathBuf| begins(path, "java") || begins(path, "crypto-policies");
        self.readable.extend(children("/etc".as_ref()).into_iter().filter(jdk));
        // Java reads neither TMPDIR nor HOME.
        let folders = "-Djava.io.tmpdir=. -Duser.home=.";
        self.environment.push(("JAVA_TOOL_OPTIONS", folders.into()));
        Ok(())
    }

    fn add_tools(&mut self) {
        self.readable.extend(TOOLS.map(PathBuf::from));
        let folders = self.programs.iter().filter_map(|program| program.parent());
        let path = env::join_paths(folders.chain(TOOLS[..2].iter().map(Path::new)));
        self.environment.push(("PATH", path.unwrap_or_default()));
    }
}

/// Whether the first word of a line names a file in the working folder, such as `./solver`.
pub fn is_built(word: &str) -> bool {
    word.contains('/') && Path::new(word).is_relative()
}

fn missing(program: &str, setting: Option<(&'static str, Option<PathBuf>)>) -> Fault {
    Fault::Missing { program: program.into(), setting, without: None }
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
