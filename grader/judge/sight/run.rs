//! One watched run, with the boards that went into and came out of each call.

use std::collections::{HashMap, HashSet};

use rush_hour::{Board, Move};

use super::layout::Layout;
use super::picture::Picture;
use crate::judge::probe::Probe;
use crate::model::{Call, Datum, Grid, Place, Task, Trace};

/// A distinct picture of a run, by its number.
pub type Id = usize;

/// The board that the program was given.
pub const START: Id = 0;

/// The boards in a value that are nested least, so a node's own and not its parent's.
#[derive(Clone, Default)]
struct Contents {
    depth: usize,
    nearest: Vec<Id>,
    all: Vec<Id>,
}

/// A call, in terms of boards.
pub struct Step<'a> {
    pub call: &'a Call,
    pub place: &'a Place,
    /// The board that it works on.
    pub given: Option<Id>,
    /// What that had become when it ended, if it had changed.
    pub became: Option<Id>,
    /// The boards that it returned or left in its arguments, and had not been given.
    pub made: Vec<Id>,
    /// The boards in its result.
    pub returned: Vec<Id>,
    /// Whether it made a board that no earlier call had been given.
    pub is_first: bool,
}

pub struct Run<'a> {
    pub probe: Probe,
    pub trace: &'a Trace,
    pub steps: Vec<Step<'a>>,
    pictures: Vec<Picture>,
    boards: Vec<Option<Board>>,
    ids: HashMap<Picture, Id>,
    contents: Vec<Contents>,
}

impl<'a> Run<'a> {
    pub fn new(probe: Probe, trace: &'a Trace, layout: &Layout) -> Self {
        let (pictures, boards, ids, contents, steps) = Default::default();
        let start = probe.board.clone();
        let mut run = Self { probe, trace, steps, pictures, boards, ids, contents };
        run.id(Picture::of(&start));
        for value in 0..trace.values.len() {
            // Of a state that has both, the grid is taken.
            let cells = layout.cells(trace, value, &start).map(|it| (0, it));
            let picture = cells.or_else(|| Some((1, layout.vehicles(trace, value, &start)?)));
            let contents = match picture.map(|(depth, it)| (depth, run.id(it))) {
                Some((depth, id)) => Contents { depth, nearest: vec![id], all: vec![id] },
                None => run.gathered(trace.parts(value)),
            };
            run.contents.push(contents);
        }
        let places: Vec<_> = (0..trace.functions.len()).map(|it| run.board_argument(it)).collect();
        run.steps = trace.calls.iter().map(|call| run.step(call, places[call.function])).collect();
        let mut given = HashSet::from([START]);
        for step in &mut run.steps {
            given.extend(step.given);
            step.is_first = step.made.iter().any(|it| !given.contains(it));
        }
        run
    }

    fn id(&mut self, picture: Picture) -> Id {
        *self.ids.entry(picture).or_insert_with_key(|picture| {
            self.boards.push(picture.board(&self.probe.board));
            self.pictures.push(picture.clone());
            self.pictures.len() - 1
        })
    }

    fn gathered(&self, parts: &[usize]) -> Contents {
        let parts = || parts.iter().map(|&it| &self.contents[it]).filter(|it| !it.all.is_empty());
        let Some(depth) = parts().map(|it| it.depth).min() else { return Contents::default() };
        let nearest = parts().filter(|it| it.depth == depth).flat_map(|it| &it.nearest);
        let all = parts().flat_map(|it| &it.all);
        Contents {
            depth: depth + 1,
            nearest: distinct(nearest.copied()),
            all: distinct(all.copied()),
        }
    }

    fn only_board(&self, value: usize) -> Option<Id> {
        if let [only] = self.contents[value].nearest[..] { Some(only) } else { None }
    }

    /// Which argument of a function is the board: the one that varies most, since a problem
    /// object holds the start too.
    fn board_argument(&self, function: usize) -> Option<usize> {
        let is_sensible = |call: &Call| self.task() != Task::Moves || !call.unfinished;
        let calls: Vec<_> = self
            .trace
            .calls
            .iter()
            .filter(|it| it.function == function && is_sensible(it))
            .collect();
        let merit = |at: usize| {
            let values = || calls.iter().filter_map(|call| call.arguments.get(at).copied());
            let boards: Vec<_> = values().filter_map(|value| self.only_board(value)).collect();
            let depth = values().map(|value| self.contents[value].depth).max()?;
            // Where the driver tries functions at random, most calls make no sense.
            let is_usual = 2 * boards.len() > calls.len()
                || (self.task() == Task::Moves && !boards.is_empty());
            let variety = boards.iter().collect::<HashSet<_>>().len();
            is_usual.then_some((variety, std::cmp::Reverse(depth), at))
        };
        let most = calls.iter().map(|call| call.arguments.len()).max()?;
        (0..most).filter_map(merit).max().map(|(.., at)| at)
    }

    fn step(&self, call: &'a Call, at: Option<usize>) -> Step<'a> {
        let board_in = |values: &[usize]| self.only_board(*values.get(at?)?);
        let (given, after) = (board_in(&call.arguments), board_in(&call.changed));
        let had = |id: &Id| call.arguments.iter().any(|&it| self.contents[it].all.contains(id));
        let returned = call.result.map(|it| self.contents[it].nearest.clone()).unwrap_or_default();
        // A constructor or a loader may leave its board in an argument.
        let built =
            call.changed.iter().filter(|_| given.is_none()).find_map(|&it| self.only_board(it));
        let made = returned.iter().copied().chain(after).chain(built).filter(|id| !had(id));
        let (place, became) = (
            &self.trace.functions[call.function].place,
            after.filter(|_| after != given && !call.is_variable()),
        );
        Step { call, place, given, became, made: distinct(made), returned, is_first: false }
    }

    pub fn holds_board(&self, value: usize) -> bool {
        !self.contents[value].all.is_empty()
    }

    /// Whether a call was given the name of the puzzle's file.
    pub fn has_file(&self, step: &Step) -> bool {
        let name = &self.probe.case.puzzle;
        let is_file = |&it: &usize| matches!(&self.trace.values[it], Datum::Text(text) if text.starts_with(name));
        step.call.arguments.iter().any(is_file)
    }

    pub fn task(&self) -> Task {
        self.probe.task
    }

    pub fn picture(&self, id: Id) -> &Picture {
        &self.pictures[id]
    }

    /// There is none if no moves of the start's vehicles could make the picture.
    pub fn board(&self, id: Id) -> Option<&Board> {
        self.boards[id].as_ref()
    }

    pub fn is_solved(&self, id: Id) -> bool {
        self.board(id).is_some_and(Board::is_solved)
    }

    /// The picture with the puzzle's own names.
    pub fn grid(&self, id: Id) -> Grid {
        self.board(id).map_or_else(|| self.pictures[id].grid(), |board| Picture::of(board).grid())
    }

    /// What the rules allow from `id`, each with its number if the program ever had that board.
    pub fn children(&self, id: Id) -> Vec<(Move, Picture, Option<Id>)> {
        let Some(board) = self.board(id) else { return Vec::new() };
        let child = |step| {
            let picture = Picture::of(&board.apply(step).ok()?);
            let id = self.ids.get(&picture).copied();
            Some((step, picture, id))
        };
        board.legal_moves().into_iter().filter_map(child).collect()
    }

    pub fn is_child(&self, parent: Id, child: Id) -> bool {
        self.board(child).is_some() && self.children(parent).iter().any(|it| it.2 == Some(child))
    }

    /// The calls that `step` was made in, from the inside out.
    pub fn around(&self, step: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.steps[step].call.parent, |&it| self.steps[it].call.parent)
    }

    /// The items of a result that is a list with no board in it.
    pub fn list(&self, step: &Step) -> Option<&'a [usize]> {
        let result = step.call.result.filter(|_| !step.call.unfinished)?;
        let is_list = matches!(self.trace.values[result], Datum::Parts(_) | Datum::Nothing);
        (is_list && step.returned.is_empty()).then(|| self.trace.parts(result))
    }

    /// Whether it gave something that a condition would take for true.
    pub fn says_yes(&self, step: &Step) -> bool {
        step.call.result.is_some_and(|result| self.trace.is_true(result))
    }

    /// Whether any call had a board that could be read.
    pub fn has_boards(&self) -> bool {
        self.steps.iter().any(|step| step.given.is_some())
    }
}

/// Each once, in the order in which they first come.
pub fn distinct<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.into_iter().filter(|&item| seen.insert(item)).collect()
}
