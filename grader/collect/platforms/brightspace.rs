//! Brightspace: a folder `10001-500001 - Name - Sep 18, 2015 1159 AM` for each attempt, or that
//! and ` - name` for each file, and an `index.html`.

use jiff::civil::DateTime;

use super::{Piece, pattern, take};
use crate::collect::node::Node;

/// Some sites put no space between the name and the hyphen after it.
const BETWEEN: &str = "- ";

pub fn claim(nodes: &mut Vec<Node>) -> Vec<Piece> {
    let (ids, year) = (pattern(r"^(\d+)-\d+$"), pattern(r"\b20\d\d\b"));
    let pieces = take(nodes, |node| {
        let (owner, rest) = node.name.split_once(" - ")?;
        let id = ids.captures(owner)?.get(1)?.as_str();
        let fields: Vec<_> = rest.split(BETWEEN).collect();
        let date = 1 + fields[1..].iter().position(|field| year.is_match(field))?;
        let (name, file) = (fields[..date].join(BETWEEN), fields[date + 1..].join(BETWEEN));
        let name = name.trim_end();
        let part = if file.is_empty() { node.clone() } else { node.renamed(&file) };
        let mut piece =
            Piece::new(name, Some(id), format!("brightspace {owner} {name}"), Some(part));
        // A group's attempts have its ID, each with the name of the member who made it.
        piece.student.team = Some(owner.into());
        Some(Piece { attempt: time(fields[date]).map(|time| time.to_string()), ..piece })
    });
    if !pieces.is_empty() {
        nodes.retain(|node| node.name != "index.html");
    }
    pieces
}

/// The date follows the site's settings, and the time has lost its colon: 9:05 is `905`.
fn time(text: &str) -> Option<DateTime> {
    let text = text.replace([',', '.', ':'], "");
    let mut words: Vec<_> = text.split_whitespace().map(String::from).collect();
    let clock = words.iter_mut().rfind(|word| word.starts_with(|c: char| c.is_ascii_digit()))?;
    *clock = format!("{clock:0>4}");
    let text = words.join(" ");
    let dates = ["%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d"];
    let mut formats =
        dates.iter().flat_map(|date| ["%I%M %p", "%H%M"].map(|at| [date, at].join(" ")));
    formats.find_map(|format| DateTime::strptime(format, &text).ok())
}

#[cfg(test)]
mod tests {
    use super::time;

    #[test]
    fn times_are_read_with_or_without_their_leading_zero() {
        for (text, expected) in [
            ("Sep 8, 2015 120 AM", "2015-09-08T01:20:00"),
            ("Sep 18, 2015 1205 AM", "2015-09-18T00:05:00"),
            ("Sep 18, 2015 1205 PM", "2015-09-18T12:05:00"),
            ("September 18, 2015 0741 PM", "2015-09-18T19:41:00"),
            ("18 September, 2015 1941", "2015-09-18T19:41:00"),
        ] {
            assert_eq!(time(text).map(|time| time.to_string()).as_deref(), Some(expected));
        }
        assert_eq!(time("18 août 2015 1941"), None);
    }
}
