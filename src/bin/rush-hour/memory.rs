//! The limit on memory: reading one, printing one, and choosing one that the system can honour.

use std::fs::read_to_string;
use std::path::Path;

use rush_hour::search::Limits;

const UNITS: [(char, u32); 4] = [('T', 40), ('G', 30), ('M', 20), ('K', 10)];

/// Reads `500M`, `1.5G` or `2GiB`. A bare number is megabytes.
pub fn parse(text: &str) -> Result<usize, &'static str> {
    let text = text.to_ascii_uppercase();
    let bare = text
        .strip_suffix("IB")
        .or(text.strip_suffix('B'))
        .filter(|it| it.ends_with(char::is_alphabetic));
    let text = bare.unwrap_or(&text);
    let with_unit = UNITS.iter().find_map(|&(unit, bits)| Some((text.strip_suffix(unit)?, bits)));
    let (number, bits) = with_unit.unwrap_or((text, 20));
    let number = number.trim().parse::<f64>().ok().filter(|it| it.is_finite() && *it > 0.0);
    let number = number.ok_or("expected an amount such as 500M or 8G")?;
    Ok((number * (1_u64 << bits) as f64) as usize)
}

/// The limit, as a message names it.
pub fn limit(bytes: usize) -> String {
    let &(unit, bits) =
        UNITS.iter().find(|(_, bits)| bytes as u64 >> bits > 0).unwrap_or(&UNITS[3]);
    let amount = bytes as f64 / (1_u64 << bits) as f64;
    format!("the limit on memory (--memory {}{unit})", (amount * 10.0).round() / 10.0)
}

/// The library's default, or less on a small machine, in a container or under `ulimit -v`, where
/// a search that reached it would be killed. Only Linux says what it allows.
pub fn default() -> usize {
    let machine = number_after("/proc/meminfo", "MemTotal:").map(|kilobytes| kilobytes << 10);
    let process =
        ["Max address space", "Max data size"].map(|it| number_after("/proc/self/limits", it));
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default();
    let files = Path::new(group).ancestors().map(|group| group.join("memory.max"));
    let files = files.chain(["memory/memory.limit_in_bytes".into()]);
    let container = files.map(|file| number_after(Path::new("/sys/fs/cgroup").join(file), ""));
    let allowed = container.chain(process).chain([machine]).flatten().min();
    allowed.map_or(Limits::MEMORY, |bytes| (bytes / 2).min(Limits::MEMORY as u64) as usize)
}

fn number_after(file: impl AsRef<Path>, label: &str) -> Option<u64> {
    let text = read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}
