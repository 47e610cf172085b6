//! Whether a program would start on Gradescope's Ubuntu 22.04.

/// The C library there is 2.35.
const NEWEST_GLIBC: u32 = 35;
const LOADER: &[u8] = b"/lib64/ld-linux-x86-64.so.2";
/// ELF, 64 bits, little-endian.
const MAGIC: &[u8] = b"\x7fELF\x02\x01";
const X86_64: [u8; 2] = [0x3e, 0];

/// Why it would not, as the end of a sentence about it.
///
/// An executable names its loader near its start, and each version of glibc that it needs in a
/// string of its own. A false alarm only means that the grader is built there.
pub fn obstacle(program: &[u8]) -> Option<String> {
    if !program.starts_with(MAGIC) || program.get(18..20) != Some(&X86_64) {
        return Some("is not built for x86-64 Linux".into());
    }
    let head = &program[..program.len().min(4096)];
    let is_loader =
        |text: &&[u8]| text.starts_with(b"/") && text.windows(4).any(|it| it == b"/ld-");
    if strings(head).find(is_loader).is_some_and(|loader| loader != LOADER) {
        return Some("needs a loader that Ubuntu does not have".into());
    }
    let mut versions = strings(program).filter_map(glibc_version);
    versions.find(|version| !is_there(version)).map(|version| format!("needs glibc {version}"))
}

fn strings(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| byte == 0)
}

fn glibc_version(text: &[u8]) -> Option<&str> {
    let version = str::from_utf8(text.strip_prefix(b"GLIBC_")?).ok()?;
    let is_name = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || "._".contains(c);
    (!version.is_empty() && version.chars().all(is_name)).then_some(version)
}

/// A version without a number, such as `ABI_DT_RELR`, came later than 2.35.
fn is_there(version: &str) -> bool {
    let minor = version.strip_prefix("2.").and_then(|rest| rest.split('.').next()?.parse().ok());
    minor.is_some_and(|minor: u32| minor <= NEWEST_GLIBC)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn program(machine: u8, strings: &[&str]) -> Vec<u8> {
        let header = [MAGIC, &[0; 12], &[machine, 0, 0]].concat();
        [header, strings.join("\0").into_bytes()].concat()
    }

    #[test]
    fn a_static_program_and_one_for_an_older_glibc_start() {
        assert_eq!(obstacle(&program(0x3e, &[])), None);
        let needs = ["/lib64/ld-linux-x86-64.so.2", "GLIBC_2.2.5", "GLIBC_2.4", "GLIBC_2.35"];
        assert_eq!(obstacle(&program(0x3e, &needs)), None);
    }

    #[test]
    fn a_newer_glibc_another_loader_and_another_machine_do_not() {
        let obstacle = |program: Vec<u8>| obstacle(&program).unwrap_or_default();
        assert_eq!(obstacle(program(0x3e, &["GLIBC_2.34", "GLIBC_2.39"])), "needs glibc 2.39");
        assert_eq!(obstacle(program(0x3e, &["GLIBC_ABI_DT_RELR"])), "needs glibc ABI_DT_RELR");
        assert!(obstacle(program(0x3e, &["/lib/ld-musl-x86_64.so.1"])).contains("loader"));
        assert!(obstacle(program(0xb7, &[])).contains("x86-64"));
        assert!(obstacle(b"\xcf\xfa\xed\xfe".to_vec()).contains("x86-64"));
    }
}
