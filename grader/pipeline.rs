//! Takes one submission through the stages, or finds that this was done before.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::collect::{Contents, HandIn, Kinds, Language, Submission};
use crate::course::{Course, digest};
use crate::judge::likeness::{self, Likeness};
use crate::judge::{self, Grade, Selection, Standing};
use crate::model::{Fault, Question};
use crate::progress::Progress;
use crate::report::Record;
use crate::run::Runner;

/// What is the same for every submission of a run.
pub struct Pipeline<'a> {
    course: &'a Course,
    selection: &'a Selection,
    runner: Runner,
    pub kinds: Kinds,
    /// Where results are kept, and whatever else than the course and the selection they depend on.
    saved: Option<(Progress, String)>,
    runtimes: Mutex<HashMap<Language, String>>,
}

/// A submission that has been through.
pub struct Finished {
    pub record: Record,
    pub likeness: Option<Likeness>,
    /// Whether its result was found in the saved progress.
    pub unchanged: bool,
}

/// The part of a result that takes time, and so is saved.
#[derive(Serialize, Deserialize)]
struct Judged {
    grade: Grade,
    likeness: Likeness,
}

impl<'a> Pipeline<'a> {
    pub fn new(course: &'a Course, selection: &'a Selection, runner: Runner) -> Pipeline<'a> {
        let kinds = Kinds::new(course.settings.run.entries());
        Pipeline { course, selection, runner, kinds, saved: None, runtimes: Mutex::default() }
    }

    /// Keeps results in `progress`, for as long as `circumstances` stay the same too.
    pub fn save_in(&mut self, progress: Progress, circumstances: String) {
        self.saved = Some((progress, circumstances));
    }

    /// The saved result, or else a new one.
    pub fn grade(&self, submission: &Submission) -> Finished {
        self.or_held(submission, true)
    }

    /// A new result, whatever was saved.
    pub fn regrade(&self, submission: &Submission) -> Finished {
        self.or_held(submission, false)
    }

    /// The result, if it can be had without running anything.
    pub fn recall(&self, submission: &Submission) -> Option<Finished> {
        let contents = submission.open(&self.kinds);
        let judged = match self.keyed(&contents) {
            Ok((_, key)) => Ok(self.load(submission, &key)?),
            Err(reason) => Err(reason),
        };
        Some(self.finish(submission, contents, judged, true))
    }

    /// A bug of ours holds one submission, and the rest of the class is still graded.
    fn or_held(&self, submission: &Submission, reuse: bool) -> Finished {
        panic::catch_unwind(AssertUnwindSafe(|| self.pass(submission, reuse))).unwrap_or_else(
            |_| {
                let reason =
                    "The grader failed on this hand-in, through no fault of the student's.";
                self.finish(submission, Contents::none(), Err(reason.into()), false)
            },
        )
    }

    fn pass(&self, submission: &Submission, reuse: bool) -> Finished {
        let contents = submission.open(&self.kinds);
        let mut unchanged = false;
        let judged = self.keyed(&contents).and_then(|(hand_in, key)| {
            if reuse && let Some(saved) = self.load(submission, &key) {
                unchanged = true;
                return Ok(saved);
            }
            // A fault is never saved, so the next run tries again.
            let judged =
                self.judge(hand_in).map_err(|fault| crate::report::words::fault(&fault))?;
            self.save(submission, &key, &judged);
            Ok(judged)
        });
        self.finish(submission, contents, judged, unchanged)
    }

    fn judge(&self, hand_in: &HandIn) -> Result<Judged, Fault> {
        let mut program = self.runner.start(hand_in)?;
        let mut run = |request: &Question| program.run(request);
        let grade = judge::grade(self.course, self.selection, hand_in, &mut run)?;
        Ok(Judged { grade, likeness: Likeness::of(hand_in) })
    }

    /// The hand-in and a hash of all that its grade depends on, or the reason to hold it.
    fn keyed<'c>(&self, contents: &'c Contents) -> Result<(&'c HandIn, String), String> {
        let hand_in = contents.hand_in.as_ref().map_err(String::clone)?;
        let runtime = self.runtime(&hand_in.language);
        let circumstances = self.saved.as_ref().map_or("", |(_, circumstances)| circumstances);
        let asked = format!("{:?} {:?} {}", self.selection, hand_in.language, hand_in.entry);
        let setting =
            [circumstances, self.course.fingerprint(), &runtime, &asked].map(str::as_bytes);
        let files = hand_in.files.iter().flat_map(|file| [file.path.as_bytes(), &file.bytes]);
        Ok((hand_in, digest(setting.into_iter().chain(files))))
    }

    fn runtime(&self, language: &Language) -> String {
        let mut known = self.runtimes.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(language.clone()).or_insert_with(|| self.runner.fingerprint(language)).clone()
    }

    fn load(&self, submission: &Submission, key: &str) -> Option<Judged> {
        self.saved.as_ref()?.0.load(&submission.student.name, key)
    }

    fn save(&self, submission: &Submission, key: &str, judged: &Judged) {
        if let Some((progress, _)) = &self.saved {
            // The grade stands even so. A disk that is full stops the reports, with a message.
            let _ = progress.save(&submission.student.name, key, judged);
        }
    }

    fn finish(
        &self,
        submission: &Submission,
        contents: Contents,
        judged: Result<Judged, String>,
        unchanged: bool,
    ) -> Finished {
        let (mut grade, likeness) = match judged {
            Ok(Judged { grade, likeness }) => (grade, Some(likeness)),
            Err(reason) => (Grade::held(reason, self.course.max_score(self.selection)), None),
        };
        if let Some(reason) = contents.doubt
            && grade.cases.iter().any(|case| case.points < case.max_points)
        {
            grade.standing = Standing::Held { reason, provisional: None, group: None };
        }
        grade.notes.splice(..0, contents.notes);
        let (student, attachments) = (submission.student.clone(), contents.attachments);
        let record = Record { student, grade, attachments, private_notes: Vec::new() };
        Finished { record, likeness, unchanged }
    }
}

/// Adds what can only be seen with the whole class at hand.
pub fn records(finished: Vec<Finished>) -> Vec<Record> {
    // Partners have one program between them, so they are compared as one author.
    let mut places = HashMap::new();
    let mut authors: Vec<(Vec<&str>, Option<&Likeness>)> = Vec::new();
    let mut author_of = Vec::new();
    for Finished { record: Record { student, .. }, likeness, .. } in &finished {
        let team = student.team.as_ref().ok_or(&student.name);
        let place = *places.entry((team, likeness)).or_insert_with(|| {
            authors.push((Vec::new(), likeness.as_ref()));
            authors.len() - 1
        });
        authors[place].0.push(&student.name);
        author_of.push(place);
    }
    let names: Vec<_> = authors.iter().map(|(partners, _)| partners.join(" with ")).collect();
    let authors = names.iter().zip(authors).map(|(name, (_, likeness))| (name.as_str(), likeness));
    let notes = likeness::notes(&authors.collect::<Vec<_>>());
    let with_notes = |(finished, author): (Finished, usize)| Record {
        private_notes: notes[author].clone(),
        ..finished.record
    };
    finished.into_iter().zip(author_of).map(with_notes).collect()
}
