//! Lists in messages.

/// "a, b and c", cut short where there are many.
pub fn some_of(all: &[String]) -> String {
    const SHOWN: usize = 4;
    match all {
        [] => "nothing".into(),
        [one] => one.clone(),
        [first @ .., last] if first.len() <= SHOWN => format!("{} and {last}", first.join(", ")),
        _ => format!("{} and {} more", all[..SHOWN].join(", "), all.len() - SHOWN),
    }
}
