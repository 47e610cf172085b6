//! One student's place in a class. Its files are read when it is opened, and not before.

use super::attachments;
use super::choose::{self, Choice};
use super::gather::{Gathered, gather};
use super::hand_in::{Attachment, HandIn, Student};
use super::listing::{self, Item};
use super::node::Node;
use super::programs::Kinds;
use super::sentence::some_of;

/// Whose it is, and where its files are.
pub struct Submission {
    /// Whose it is.
    pub student: Student,
    pub(super) parts: Vec<Node>,
    /// The files of the attempts before the latest.
    pub(super) earlier: Vec<Node>,
    pub(super) notes: Vec<String>,
}

/// What a submission holds.
pub struct Contents {
    /// The program, or the reason to hold the submission.
    pub hand_in: Result<HandIn, String>,
    /// The files that a person marks.
    pub attachments: Vec<Attachment>,
    /// Sentences for the student about what was graded and what was left out.
    pub notes: Vec<String>,
    /// Why lost marks might be the collecting's doing and not the program's.
    pub doubt: Option<String>,
}

impl Contents {
    /// The contents of a submission that could not be opened.
    pub fn none() -> Contents {
        let hand_in = Err(String::new());
        Contents { hand_in, attachments: Vec::new(), notes: Vec::new(), doubt: None }
    }
}

impl Submission {
    /// Reads the submission's files.
    pub fn open(&self, kinds: &Kinds) -> Contents {
        let (items, earlier) = (listing::list(&self.parts), listing::list(&self.earlier));
        let mut notes = self.notes.clone();
        let mut doubt = None;
        let hand_in = choose::choose(&items, kinds).and_then(|choice| {
            let gathered = gather(choice.program, &items, &earlier)?;
            notes.extend(remarks(&choice, &gathered));
            doubt = doubts(&choice, &gathered);
            Ok(gathered.hand_in)
        });
        let hand_in = hand_in.map_err(|reason| with_earlier(reason, &items, &earlier, kinds));
        let attachments = attachments::find(items.iter().chain(&earlier));
        Contents { hand_in, attachments, notes, doubt }
    }
}

fn with_earlier(reason: String, items: &[Item], earlier: &[Item], kinds: &Kinds) -> String {
    let has_program = |items| !choose::candidates(items, kinds).is_empty();
    match has_program(earlier) && !has_program(items) {
        true => format!("{reason} An earlier attempt has one: remove the latest to grade that."),
        false => reason,
    }
}

fn remarks(choice: &Choice, gathered: &Gathered) -> Vec<String> {
    let (program, asked) = (choice.program.item, &choice.program.kind.entry);
    let others: Vec<_> = choice.passed_over.iter().map(|other| other.item.shown()).collect();
    let mut notes = Vec::new();
    if !others.is_empty() {
        notes.push(format!("{} was graded, not {}.", program.shown(), some_of(&others)));
    } else if program.name() != asked {
        notes.push(format!("{} was graded as {asked}.", program.shown()));
    }
    if !gathered.left_out.is_empty() {
        notes.push(format!("Left out: {}.", some_of(&gathered.left_out)));
    }
    notes
}

fn doubts(choice: &Choice, gathered: &Gathered) -> Option<String> {
    let rivals: Vec<_> = choice.passed_over.iter().map(|other| other.item.shown()).collect();
    if !gathered.missed.is_empty() {
        let missed = some_of(&gathered.missed);
        Some(format!("The program lost marks, and may need a file that it did not get: {missed}."))
    } else if !rivals.is_empty() {
        let (program, rivals) = (choice.program.item.shown(), some_of(&rivals));
        Some(format!("{program} lost marks, and {rivals} may be the one meant. Keep only one."))
    } else {
        None
    }
}
