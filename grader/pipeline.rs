//! Takes one submission through the stages. They know nothing of each other: this passes the values.

use std::collections::HashMap;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, PoisonError};

use crate::collect::{Kinds, Submission};
use crate::course::{Course, Selection, digest};
use crate::judge::judge;
use crate::judge::likeness::{self, Likeness};
use crate::model::{
    Answers, Fault, Grade, HandIn, HoldReason, Judgement, Language, Record, Standing,
};
use crate::run::{Program, Runner};
use crate::store::Store;

/// What is the same for every submission of a run.
pub struct Pipeline<'a> {
    course: &'a Course,
    selection: &'a Selection,
    runner: Runner,
    pub kinds: Kinds,
    /// Where answers are kept from one run to the next.
    pub store: Option<Store>,
    runtimes: Mutex<HashMap<Language, String>>,
}

/// Where a submission's answers come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// From the store, and from the program where they are not there.
    Either,
    Program,
    Store,
}

/// A submission that has been through.
pub struct Finished {
    pub record: Record,
    likeness: Likeness,
    /// Whether the stored answers were enough, so that its program was not run.
    pub unchanged: bool,
}

impl<'a> Pipeline<'a> {
    pub fn new(course: &'a Course, selection: &'a Selection, runner: Runner) -> Pipeline<'a> {
        let (kinds, runtimes) = (Kinds::new(&course.settings), Mutex::default());
        Pipeline { course, selection, runner, kinds, store: None, runtimes }
    }

    /// There is no result only if the `source` is the store, and that lacks an answer.
    pub fn grade(&self, submission: &Submission, source: Source) -> Option<Finished> {
        // A bug of ours holds one submission, and the rest of the class is still graded.
        panic::catch_unwind(AssertUnwindSafe(|| self.pass(submission, source))).unwrap_or_else(
            |_| {
                let (student, grade) =
                    (submission.student.clone(), self.held(HoldReason::Fault(Fault::Bug), None));
                let record = Record { student, grade, attachments: Vec::new(), copies: Vec::new() };
                Some(Finished { record, likeness: Likeness::default(), unchanged: false })
            },
        )
    }

    fn pass(&self, submission: &Submission, source: Source) -> Option<Finished> {
        let (student, contents) = (submission.student.clone(), submission.open(&self.kinds));
        let likeness = contents.hand_in.as_ref().map(Likeness::of).unwrap_or_default();
        let (mut grade, unchanged) = match contents.hand_in {
            Ok(hand_in) => self.examine(&student.name, &hand_in, source)?,
            Err(why) => (self.held(HoldReason::NoProgram(why), None), false),
        };
        let lost_marks = grade.cases.iter().any(|case| case.points < case.max_points);
        if let Some(reason) = contents.if_marks_are_lost.filter(|_| lost_marks) {
            grade.standing = Standing::Held { reason, provisional: None };
        }
        grade.remarks.splice(..0, contents.remarks);
        let record =
            Record { student, grade, attachments: contents.attachments, copies: Vec::new() };
        Some(Finished { record, likeness, unchanged })
    }

    /// The grade, and whether the stored answers were enough for it.
    fn examine(&self, student: &str, hand_in: &HandIn, source: Source) -> Option<(Grade, bool)> {
        let key = self.key(hand_in);
        let mut stored =
            self.store.as_ref().and_then(|it| it.load(student, &key)).unwrap_or_default();
        let mut answers =
            if source == Source::Program { Answers::default() } else { mem::take(&mut stored) };
        let first = judge(self.course, self.selection, hand_in, &answers);
        if let Judgement::Done(grade) = first {
            return Some((*grade, true));
        }
        let function = self.course.settings.assignments.of(&hand_in.language).function;
        let grade = match Program::start(&self.runner, hand_in, function) {
            Ok(_) if source == Source::Store => return None,
            Ok(program) => self.converse(program, hand_in, first, &mut answers),
            Err(fault) => Err(fault),
        };
        stored.extend(answers);
        // The grade stands even so. A disk that is full stops the reports, with a message.
        let _ = self.store.as_ref().map(|store| store.save(student, &key, &stored));
        Some((
            grade.unwrap_or_else(|fault| self.held(HoldReason::Fault(fault), Some(hand_in))),
            false,
        ))
    }

    // ANCHOR: dialogue
    /// Puts the judge's questions to the program until there is a grade.
    fn converse(
        &self,
        mut program: Program,
        hand_in: &HandIn,
        mut judgement: Judgement,
        answers: &mut Answers,
    ) -> Result<Grade, Fault> {
        loop {
            let questions = match judgement {
                Judgement::Done(grade) => return Ok(*grade),
                Judgement::Ask(questions) => questions,
            };
            for question in questions {
                answers.insert(&question, program.run(&question)?);
            }
            judgement = judge(self.course, self.selection, hand_in, answers);
        }
    }
    // ANCHOR_END: dialogue

    /// A hash of all that an answer depends on besides its question.
    fn key(&self, HandIn { language, entry, files }: &HandIn) -> String {
        let mut known = self.runtimes.lock().unwrap_or_else(PoisonError::into_inner);
        let runtime = known
            .entry(language.clone())
            .or_insert_with(|| self.runner.fingerprint(language))
            .clone();
        drop(known);
        let function = self.course.settings.assignments.of(language).function;
        let files = files.iter().flat_map(|file| [file.path.as_bytes(), &file.bytes]);
        digest([&runtime, function, entry].map(str::as_bytes).into_iter().chain(files))
    }

    fn held(&self, reason: HoldReason, hand_in: Option<&HandIn>) -> Grade {
        let language = hand_in.map_or(&Language::Python, |hand_in| &hand_in.language);
        let assignment = self.course.settings.assignments.of(language);
        Grade::held(reason, self.course.max_score(self.selection, assignment))
    }
}

/// Adds what can only be seen with the whole class at hand.
pub fn records(finished: Vec<Finished>) -> Vec<Record> {
    let class: Vec<_> = finished.iter().map(|it| (&it.record.student, &it.likeness)).collect();
    let copies = likeness::copies(&class);
    finished.into_iter().zip(copies).map(|(it, copies)| Record { copies, ..it.record }).collect()
}
