//! The judge's side of the dialogue: what it asks of a program, and what it has not been told yet.

use std::cell::RefCell;
use std::rc::Rc;

use super::attempt::Attempt;
use super::reply::Reply;
use super::search::SearchResults;
use crate::course::{Assignment, Course, Puzzle, Selection};
use crate::model::{Answer, Answers, Flaw, HandIn, Question, Repair, Task};

/// A search that has timed out on this many puzzles and finished none is in an endless loop.
const LOOPING_AFTER: usize = 3;

/// The limit for such a search from then on, in seconds.
const LOOPING_SECONDS: f64 = 0.5;

/// One program, what it is held to, and its answers so far.
#[derive(Clone)]
pub struct Exam<'a> {
    pub course: &'a Course,
    pub selection: &'a Selection,
    pub hand_in: &'a HandIn,
    pub assignment: Assignment<'a>,
    /// What is put right in the program for each question.
    pub repair: Option<Repair>,
    answers: &'a Answers,
    unanswered: Rc<RefCell<Vec<Question>>>,
}

impl<'a> Exam<'a> {
    pub fn new(
        course: &'a Course,
        selection: &'a Selection,
        hand_in: &'a HandIn,
        answers: &'a Answers,
    ) -> Self {
        let assignment = course.settings.assignments.of(&hand_in.language);
        Self {
            course,
            selection,
            hand_in,
            assignment,
            repair: None,
            answers,
            unanswered: Rc::default(),
        }
    }

    /// The same exam, of the program with this put right.
    pub fn with(&self, repair: Repair) -> Self {
        Self { repair: Some(repair), ..self.clone() }
    }

    pub fn ask(&self, puzzle: &Puzzle, task: Task, cpu_seconds: f64) -> Option<&'a Answer> {
        self.put(Question::new(&puzzle.name, &puzzle.board, task, cpu_seconds))
    }

    /// The program's answer. If there is none yet, the question is noted.
    pub fn put(&self, question: Question) -> Option<&'a Answer> {
        let question = Question { repair: self.repair.clone(), ..question };
        self.answers.get(&question).or_else(|| {
            self.unanswered.borrow_mut().push(question);
            None
        })
    }

    /// The questions that were noted.
    pub fn unanswered(self) -> Vec<Question> {
        self.unanswered.take()
    }

    /// The answers of one search on the selected puzzles, read but not yet judged.
    pub fn cases(&self, task: Task) -> Option<SearchResults<'a>> {
        let (mut attempts, shape) = (Vec::<Attempt>::new(), self.assignment.shape);
        let timed_out = |it: &Attempt| it.answer.is_none_or(|answer| answer.ending.is_timeout());
        let puzzles = self.selection.chosen(self.course);
        for (place, &puzzle) in puzzles.iter().enumerate() {
            let is_looping = place >= LOOPING_AFTER && attempts.iter().all(timed_out);
            // Whether to ask this one, and with what limit, depends on the answers that are lacking.
            if attempts.len() < place && (is_looping || puzzle.hard) {
                return None;
            }
            if puzzle.hard && attempts.iter().any(|it| it.puzzle.hard && timed_out(it)) {
                attempts.push(Attempt::new(puzzle, None, shape));
                continue;
            }
            let seconds = self.selection.seconds(self.course, puzzle, task);
            let is_cut =
                is_looping && self.selection.timeout.is_none() && LOOPING_SECONDS < seconds;
            let seconds = if is_cut { LOOPING_SECONDS } else { seconds };
            let Some(answer) = self.ask(puzzle, task, seconds) else { continue };
            let mut attempt = Attempt::new(puzzle, Some(answer), shape);
            if let Reply::Failed(Flaw::Stopped { shortened, .. }) = &mut attempt.reply {
                *shortened = is_cut && answer.ending.is_timeout();
            }
            attempts.push(attempt);
        }
        (attempts.len() == puzzles.len()).then(|| SearchResults::new(task, attempts))
    }

    /// The points on offer for one search on `puzzle`.
    pub fn worth(&self, puzzle: &Puzzle) -> f64 {
        self.course.case_points(puzzle, self.assignment)
    }

    pub fn max_score(&self) -> f64 {
        self.course.max_score(self.selection, self.assignment)
    }
}
