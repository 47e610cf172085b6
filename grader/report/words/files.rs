//! The words for which files were graded, and which could not be used.

use super::running;
use crate::model::{DownloadNote, NoProgram, Remark, Trouble, Unusable};

/// A sentence without its full stop.
pub fn trouble(Trouble { file, why }: &Trouble) -> String {
    let why = match why {
        Unusable::Unreadable(said) => format!("cannot be read ({said})"),
        Unusable::Damaged(said) => format!("is damaged ({said})"),
        Unusable::NotAFile => {
            "is a pipe, a device, a link or something else that is no file".into()
        }
        Unusable::LinkLeadsOut => "is a link that leads out of the hand-in".into(),
        Unusable::LinkLeadsNowhere => "is a link that leads nowhere".into(),
        Unusable::PathLeavesArchive => "has a path that does not lie inside its archive".into(),
        Unusable::CannotUnpack(said) => format!("cannot be unpacked: {said}"),
        Unusable::Ambiguous => "cannot be unpacked: it holds two files with one name".into(),
        Unusable::LargerThan { bytes } => format!("is larger than the limit of {} MB", bytes >> 20),
        Unusable::UnpacksToMoreThan { bytes } => {
            format!("cannot be unpacked: it unpacks to more than the limit of {} MB", bytes >> 20)
        }
        Unusable::TooManyNames(most) => {
            format!("was not opened, since the hand-in has more than {most} files")
        }
        Unusable::TooDeep(most) => {
            format!("was not opened, since it lies inside {most} other archives")
        }
        Unusable::PastLimit { files, bytes } => {
            format!("is past the limit of {files} files and {} MB", bytes >> 20)
        }
        Unusable::InAnotherFolder => "is not in the program's folder".into(),
        Unusable::InAnEarlierAttempt => "is only in an earlier attempt".into(),
        Unusable::NoSubmission => "is not a folder, a program, or a zip or tar archive".into(),
    };
    format!("{file} {why}")
}

pub fn troubles(all: &[Trouble]) -> String {
    some_of(&all.iter().map(trouble).collect::<Vec<_>>())
}

pub fn no_program(why: &NoProgram) -> String {
    match why {
        NoProgram::NotFound { asked, files, troubles: unusable, was_earlier } => {
            let why = match (&files[..], &unusable[..]) {
                ([], _) => ": the hand-in is empty".into(),
                (_, []) => {
                    let (asked, files) = (asked.join(", "), some_of(files));
                    format!(". It should be named one of {asked}; there is only {files}")
                }
                _ => format!(": {}", troubles(unusable)),
            };
            let earlier = " An earlier attempt has one: remove the latest to grade that.";
            format!("No program was found{why}.{}", if *was_earlier { earlier } else { "" })
        }
        NoProgram::Several(files) => {
            format!("More than one file could be the program: {}. Keep only one.", some_of(files))
        }
        NoProgram::Unusable(file) => format!("{}.", trouble(file)),
    }
}

pub fn download_note(note: &DownloadNote) -> String {
    match note {
        DownloadNote::OneHandIn(parts) => {
            format!(
                "This was taken for one student's hand-in, with {} as a part of it.",
                some_of(parts)
            )
        }
        DownloadNote::Ignored(names) => {
            format!("Not taken for a student's work: {}.", some_of(names))
        }
        DownloadNote::NoNames(file) => {
            format!("{}, so submissions have their folders' names.", trouble(file))
        }
    }
}

pub fn remark(remark: &Remark) -> String {
    match remark {
        Remark::Group(size) => format!("Handed in by a group of {size}."),
        Remark::LatestAttempt => {
            "There is more than one attempt, and the latest was graded.".into()
        }
        Remark::PassedOver { program, others } => {
            format!("{program} was graded, not {}.", some_of(others))
        }
        Remark::Renamed { program, asked } => format!("{program} was graded as {asked}."),
        Remark::LeftOut(files) => format!("Left out: {}.", troubles(files)),
        Remark::Adjusted(adjustment) => running::adjustment(adjustment),
        Remark::CountsRejected => "The course does not accept your way of counting nodes.".into(),
    }
}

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
