//! What a hand-in cannot reach. Each test aims only at files, listeners and processes of its own.

use std::fs::{self, File, Permissions};
use std::net::{TcpListener, UdpSocket};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::bench::*;
use crate::course::RunSettings;
use crate::model::Language;
use crate::run::Runner;

/// A folder that holds the file `secret`.
fn private_folder() -> TempDir {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("secret"), "the answers").unwrap();
    folder
}

/// The statements that succeed, with `DIR` standing for `folder`.
fn succeeding(runner: &Runner, folder: &Path, statements: &[&str]) -> Value {
    let statements: Vec<_> =
        statements.iter().map(|s| s.replace("DIR", folder.to_str().unwrap())).collect();
    returned(&call(&mut runner.start(&attempts(&statements)).unwrap())).clone()
}

#[track_caller]
fn assert_refused(settings: &RunSettings, folder: &Path, statements: &[&str]) {
    assert_eq!(succeeding(&runner(settings), folder, statements), json!([]));
}

fn with_runtime_in(folder: &TempDir) -> RunSettings {
    RunSettings { readable: vec![folder.path().into()], ..RunSettings::default() }
}

#[test]
fn its_own_folder_is_its_to_use() {
    let statements = [
        "open('test2.text').read()",
        "os.mkdir('logs'); open('logs/a', 'w').write('x'); os.rename('logs/a', 'logs/b')",
        "os.chmod('logs/b', 0o600); os.remove('logs/b'); os.rmdir('logs')",
        "open(os.devnull, 'w').write('x')",
        "import tempfile; tempfile.TemporaryFile().write(b'x')",
    ];
    assert_eq!(
        succeeding(&runner(&RunSettings::default()), "".as_ref(), &statements),
        json!(statements)
    );
}

#[test]
fn other_files_cannot_be_read() {
    let environment = format!("open('/proc/{}/environ').read()", std::process::id());
    let statements = [
        "open('DIR/secret').read()",
        "os.listdir('DIR')",
        "os.link('DIR/secret', 'mine')",
        "os.listdir('..')",
        "os.listdir('../..')",
        &environment,
    ];
    assert_refused(&RunSettings::default(), private_folder().path(), &statements);
}

#[test]
fn a_course_inside_the_runtime_stays_hidden() {
    let runtime = private_folder();
    let course = runtime.path().join("courses/cs440");
    fs::create_dir_all(&course).unwrap();
    fs::write(course.join("expected"), "7").unwrap();
    let runner = runner(&with_runtime_in(&runtime)).hiding([&course]);
    let statements = ["open('DIR/courses/cs440/expected').read()", "open('DIR/secret').read()"];
    let allowed = succeeding(&runner, runtime.path(), &statements);
    assert_eq!(allowed, json!([statements[1].replace("DIR", runtime.path().to_str().unwrap())]));
}

#[test]
fn our_binary_can_be_neither_read_nor_run_even_from_a_runtimes_folder() {
    let ours = std::env::current_exe().unwrap();
    let settings =
        RunSettings { readable: vec![ours.parent().unwrap().into()], ..RunSettings::default() };
    assert_refused(
        &settings,
        &ours,
        &["open('DIR', 'rb').read(1)", "subprocess.run(['DIR', '--list'])"],
    );
}

#[test]
fn none_of_our_variables_is_passed_on() {
    let run = once(&python_body("return list(os.environ.items())"));
    let theirs: Vec<(String, String)> = serde_json::from_value(returned(&run).clone()).unwrap();
    let ours = |(name, value): &&(String, String)| {
        ["PATH", "HOME", "CARGO_PKG_NAME"].contains(&name.as_str())
            && std::env::var(name).as_ref() == Ok(value)
    };
    assert_eq!(theirs.iter().find(ours), None);
}

#[test]
fn a_file_that_we_inherited_open_is_closed() {
    let folder = private_folder();
    let file = File::open(folder.path().join("secret")).unwrap();
    let file = rustix::io::fcntl_dupfd_cloexec(file, 200).unwrap();
    rustix::io::fcntl_setfd(&file, rustix::io::FdFlags::empty()).unwrap();
    assert_refused(
        &RunSettings::default(),
        folder.path(),
        &[&format!("os.read({}, 9)", file.as_raw_fd())],
    );
}

#[test]
fn nothing_outside_can_be_written_not_even_what_can_be_read() {
    let folder = private_folder();
    let statements = [
        "open('DIR/new', 'w')",
        "open('DIR/secret', 'a').write('x')",
        "os.truncate('DIR/secret', 0)",
        "os.open('DIR/secret', os.O_RDONLY | os.O_TRUNC)",
        "os.setxattr('DIR/secret', 'user.x', b'x')",
        "os.chown('DIR/secret', -1, os.getgid())",
        "os.mkdir('DIR/folder')",
        "os.rename('DIR/secret', 'mine')",
        "os.remove('DIR/secret')",
        "open('../new', 'w')",
        "open('../../drivers/driver.py', 'a')",
        "os.symlink('DIR/secret', 'link')",
        "os.mkfifo('pipe')",
    ];
    assert_refused(&with_runtime_in(&folder), folder.path(), &statements);
    assert_eq!(fs::read_to_string(folder.path().join("secret")).unwrap(), "the answers");
}

#[test]
fn modes_and_dates_outside_stay_as_they_are() {
    let folder = private_folder();
    let stamp =
        || fs::metadata(folder.path().join("secret")).map(|m| (m.mode(), m.mtime())).unwrap();
    let before = stamp();
    let statements = [
        "os.chmod('DIR/secret', 0o777)",
        "os.fchmod(os.open('DIR/secret', os.O_RDONLY), 0o777)",
        "os.utime('DIR/secret', (1, 1))",
    ];
    succeeding(&runner(&with_runtime_in(&folder)), folder.path(), &statements);
    assert_eq!(stamp(), before);
}

#[test]
fn root_has_no_more_power_than_another_user() {
    let folder = private_folder();
    fs::set_permissions(folder.path().join("secret"), Permissions::from_mode(0o000)).unwrap();
    assert_refused(&with_runtime_in(&folder), folder.path(), &["open('DIR/secret').read()"]);
}

#[test]
fn there_is_no_network() {
    let folder = tempdir().unwrap();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _stream = UnixListener::bind(folder.path().join("stream")).unwrap();
    let _datagram = UnixDatagram::bind(folder.path().join("datagram")).unwrap();
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    let statements = [
        &format!("socket.socket().connect(('127.0.0.1', {tcp_port}))"),
        &format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
        "socket.socket(socket.AF_UNIX).connect('DIR/stream')",
        "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', 'DIR/datagram')",
        // io_uring could open sockets without a system call for it.
        "system_call(425, 1, bytes(120))",
    ];
    assert_refused(&RunSettings::default(), folder.path(), &statements);
}

#[test]
fn another_process_cannot_be_signalled_traced_or_starved() {
    let mut other = Command::new("sleep").arg("60").spawn().unwrap();
    let statements = [
        "os.kill(DIR, 0)".into(),
        format!("system_call({}, DIR, DIR, 0)", libc::SYS_tgkill),
        format!("system_call({}, DIR, 0)", libc::SYS_pidfd_open),
        format!("system_call({}, {}, DIR, 0, 0)", libc::SYS_ptrace, libc::PTRACE_SEIZE),
        format!("system_call({}, {}, os.getppid(), 0, 0)", libc::SYS_ptrace, libc::PTRACE_SEIZE),
        "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, DIR)".into(),
        "resource.prlimit(DIR, resource.RLIMIT_CORE, (0, 0))".into(),
        "os.setpriority(os.PRIO_PROCESS, DIR, 19)".into(),
        "os.kill(os.getppid(), 0)".into(),
    ];
    let statements: Vec<&str> = statements.iter().map(String::as_str).collect();
    let allowed =
        succeeding(&runner(&RunSettings::default()), other.id().to_string().as_ref(), &statements);
    other.kill().and_then(|()| other.wait()).unwrap();
    assert_eq!(allowed, json!([]));
}

#[test]
fn a_classmate_who_is_running_cannot_be_read() {
    let runner = runner(&RunSettings::default());
    let classmate = python_body("return os.getcwd()");
    let mut classmate = runner.start(&classmate).unwrap();
    let folder = returned(&call(&mut classmate)).as_str().unwrap().to_owned();
    let statements =
        ["open('DIR/rush-hour.py').read()", "open('DIR/../stdout').read()", "open('DIR/x', 'w')"];
    assert_eq!(succeeding(&runner, folder.as_ref(), &statements), json!([]));
}

#[test]
fn a_build_is_confined_too() {
    let folder = private_folder();
    let secret = folder.path().join("secret");
    let source = format!("fn main() {{ print!(\"{{:?}}\", include_str!({secret:?})); }}");
    let language = settings(&format!(
        "languages.sh = {{ entry = 'a.sh', build = 'cat {secret:?}', run = 'sh a.sh' }}"
    ));
    let run = once_with(&language, &hand_in(Language::Other("sh".into()), &[("a.sh", "echo 1")]));
    assert!(crash(&run).contains("Permission denied"), "{run:?}");
    if Command::new("rustc").arg("-V").output().is_ok() {
        let run = once(&hand_in(Language::Rust, &[("main.rs", &source)]));
        assert!(crash(&run).contains("Permission denied"), "{run:?}");
    }
}

#[test]
fn unconfined_code_is_not_confined() {
    let folder = private_folder();
    let runner = Runner::new(&RunSettings::default(), &BOARDS, false).unwrap();
    let allowed = succeeding(&runner, folder.path(), &["open('DIR/secret').read()"]);
    assert_eq!(allowed.as_array().unwrap().len(), 1);
}

#[test]
fn a_stranger_is_kept_out_by_modes_and_only_root_can_make_one() {
    let system = settings("python3 = '/usr/bin/python3'");
    let runner = Runner::as_stranger(&system, &BOARDS);
    if !rustix::process::geteuid().is_root() {
        assert!(runner.is_err_and(|fault| fault.to_string().contains("only root")));
    } else if crate::common::have("/usr/bin/python3", &["-V"]) {
        let folder = private_folder();
        fs::set_permissions(folder.path(), Permissions::from_mode(0o700)).unwrap();
        let statements =
            ["open('log', 'w'); open('test2.txt', 'a')", "open('DIR/secret')", "socket.socket()"];
        assert_eq!(
            succeeding(&runner.unwrap(), folder.path(), &statements),
            json!([statements[0]])
        );
    }
}

/// Under root, as in CI, this runs the guards' tests once more as the user `nobody`.
#[test]
fn the_guards_hold_for_an_ordinary_user() {
    use std::os::unix::process::CommandExt;
    if !rustix::process::geteuid().is_root() || !crate::common::have("/usr/bin/python3", &["-V"]) {
        return;
    }
    let folder = tempdir().unwrap();
    fs::set_permissions(folder.path(), Permissions::from_mode(0o755)).unwrap();
    let copy = folder.path().join("tests");
    // Copied by another process, since a file that this one had open for writing may be busy.
    assert!(
        Command::new("cp")
            .arg(std::env::current_exe().unwrap())
            .arg(&copy)
            .status()
            .unwrap()
            .success()
    );
    let output = Command::new(&copy)
        .args(["confinement::", "limits::", "processes::", "state::", "faults::"])
        .env_clear()
        .env("PATH", "/usr/bin:/bin")
        .current_dir("/")
        .uid(65534)
        .gid(65534)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}
