//! Pairs the students in a gradebook with the submissions.

use std::collections::{HashMap, HashSet};

use super::class::Row;
use super::platforms::{Layout, Platform, trailing_number};
use super::table::Line;

/// One student in a gradebook.
pub struct Enrolled<'a> {
    pub line: &'a Line,
    /// Their name and ID, for a message.
    pub who: String,
    pub submissions: Vec<&'a Row<'a>>,
}

/// Each student among `lines`, and the submissions that are nobody's.
pub fn pair<'a>(
    lines: &'a [Line],
    layout: &Layout,
    class: &'a [Row<'a>],
) -> (Vec<Enrolled<'a>>, Vec<&'a Row<'a>>) {
    let mut by_id: HashMap<_, Vec<_>> = HashMap::new();
    class
        .iter()
        .for_each(|row| by_id.entry(row.record.student.id.as_deref()).or_default().push(row));
    let student = |line: &'a Line| {
        let id = trailing_number(line.get(layout.id))?;
        let mut submissions = by_id.get(&Some(id)).cloned().unwrap_or_default();
        // Moodle numbers groups and participants apart, so there an ID alone proves nothing.
        if let Platform::Moodle { .. } = layout.platform {
            submissions.retain(|row| is_named(&row.record.student.usual_name, line, layout));
        }
        Some(Enrolled { line, who: format!("{} ({id})", line.get(layout.name)), submissions })
    };
    let mut enrolled: Vec<_> = lines[layout.heading + 1..].iter().filter_map(student).collect();

    if let Platform::Moodle { group } = &layout.platform {
        let mut groups: HashMap<_, Vec<_>> = HashMap::new();
        for row in unpaired(class, &enrolled) {
            groups.entry(as_folder(&row.record.student.usual_name)).or_default().push(row);
        }
        for Enrolled { line, submissions, .. } in &mut enrolled {
            let names = group.clone().map(|column| as_folder(line.get(column)));
            submissions.extend(names.filter_map(|name| groups.get(&name)).flatten());
        }
    }
    let unpaired = unpaired(class, &enrolled);
    (enrolled, unpaired)
}

fn unpaired<'a>(class: &'a [Row<'a>], enrolled: &[Enrolled]) -> Vec<&'a Row<'a>> {
    let paired = enrolled.iter().flat_map(|student| &student.submissions);
    let paired: HashSet<_> = paired.map(|row| row.name()).collect();
    class.iter().filter(|row| !paired.contains(row.name())).collect()
}

/// Whether a Moodle folder has this student's name in it, or is `Participant` as their ID is.
fn is_named(folder: &str, line: &Line, layout: &Layout) -> bool {
    let words = |name: &str| -> HashSet<String> {
        let name = as_folder(name).to_lowercase();
        let words = name.split(|c: char| !c.is_alphabetic());
        words.filter(|word| !word.is_empty()).map(String::from).collect()
    };
    let (folder, name) = (words(folder), words(line.get(layout.name)));
    (!name.is_empty() && name.is_subset(&folder)) || folder == words(line.get(layout.id))
}

/// A name as Moodle writes it in a download.
fn as_folder(name: &str) -> String {
    let name = name.replace('_', " ").replace(|c| "&<>\"`|':\\/".contains(c), "");
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}
