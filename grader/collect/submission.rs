//! One student's place in a class. Its files are read when it is opened, and not before.

use super::attachments;
use super::choose::{self, Choice};
use super::gather::{Gathered, gather};
use super::listing;
use super::node::Node;
use super::programs::Kinds;
use crate::model::{Attachment, HandIn, HoldReason, NoProgram, Remark, Student};

/// Whose it is, and where its files are.
pub struct Submission {
    /// Whose it is.
    pub student: Student,
    pub(super) parts: Vec<Node>,
    /// The files of the attempts before the latest.
    pub(super) earlier: Vec<Node>,
    pub(super) remarks: Vec<Remark>,
}

/// What a submission holds.
pub struct Contents {
    pub hand_in: Result<HandIn, NoProgram>,
    /// The files that a person marks.
    pub attachments: Vec<Attachment>,
    /// What was graded, and what was left out.
    pub remarks: Vec<Remark>,
    /// Why lost marks might be the collecting's doing and not the program's.
    pub if_marks_are_lost: Option<HoldReason>,
}

impl Submission {
    /// Reads the submission's files.
    pub fn open(&self, kinds: &Kinds) -> Contents {
        let (items, earlier) = (listing::list(&self.parts), listing::list(&self.earlier));
        let (mut remarks, mut if_marks_are_lost) = (self.remarks.clone(), None);
        let hand_in = choose::choose(&items, &earlier, kinds).and_then(|choice| {
            let Choice { program: chosen, passed_over } = choice;
            let Gathered { hand_in, left_out, missed } =
                gather(chosen, &items, &earlier).map_err(NoProgram::Unusable)?;
            let (program, asked) = (chosen.item.shown(), chosen.kind.entry.clone());
            let others: Vec<_> = passed_over.iter().map(|other| other.item.shown()).collect();
            if !others.is_empty() {
                let reason =
                    HoldReason::Rivals { program: program.clone(), rivals: others.clone() };
                if_marks_are_lost = Some(reason);
                remarks.push(Remark::PassedOver { program, others });
            } else if chosen.item.name() != asked {
                remarks.push(Remark::Renamed { program, asked });
            }
            if !missed.is_empty() {
                if_marks_are_lost = Some(HoldReason::MissedFiles(missed));
            }
            remarks.extend((!left_out.is_empty()).then_some(Remark::LeftOut(left_out)));
            Ok(hand_in)
        });
        let attachments = attachments::find(items.iter().chain(&earlier));
        Contents { hand_in, attachments, remarks, if_marks_are_lost }
    }
}
