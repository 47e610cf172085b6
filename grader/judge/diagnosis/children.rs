//! Holds the moves that a program offers, and the boards that it makes of them, against the rules.

use std::collections::BTreeSet;

use rush_hour::Move;

use super::deciding::{decider, is_faultless, operator};
use super::lead::boards;
use crate::judge::notation::as_move;
use crate::judge::sight::{Edge, Id, Picture, Run, START, Spot, Step, Walk, distinct, pair, spot};
use crate::model::{Area, Caption, Datum, Exhibit, Finding, Mistake, Place, Task};

/// The first board of `walk` whose children are not those of the rules. All the `walks` go into
/// finding the function to blame.
pub fn check<'r, 'a>(walk: &Walk<'r, 'a>, walks: &[Walk<'r, 'a>]) -> Option<Finding> {
    let is_open = |id: &Id| walk.run.board(*id).is_some_and(|board| !board.is_solved());
    let boards = walk.expanded().into_iter().chain(walk.edges.iter().map(|it| it.from));
    distinct(boards).into_iter().filter(is_open).find_map(|board| {
        let parent = Parent { walks, walk, run: walk.run, board };
        parent.wrong_child().or_else(|| parent.wrong_list()).or_else(|| parent.lost_child())
    })
}

/// Whether all the moves that are made go one way. Three operators that are missing are no slip.
pub fn is_barely_begun(walks: &[Walk]) -> bool {
    let way = |run: &Run, edge: &Edge| {
        let step = run.children(edge.from).into_iter().find(|it| it.2 == Some(edge.to))?.0;
        Some(step.direction)
    };
    let ways = walks.iter().flat_map(|it| it.edges.iter().take(40).map(|edge| way(it.run, edge)));
    matches!(distinct(ways)[..], [Some(_)])
}

/// One legal board of one walk.
struct Parent<'w, 'r, 'a> {
    walks: &'w [Walk<'r, 'a>],
    walk: &'w Walk<'r, 'a>,
    run: &'r Run<'a>,
    board: Id,
}

impl<'r, 'a> Parent<'_, 'r, 'a> {
    /// Its first call of a function with one of these roles.
    fn call(&self, role: &[&Place]) -> Option<&'r Step<'a>> {
        let steps = &self.run.steps;
        steps.iter().find(|it| it.given == Some(self.board) && role.contains(&it.place))
    }

    /// The function that decides which moves there are.
    fn offerer(&self) -> Option<&'a Place> {
        let roles = self.walk.roles;
        let outer = self.call(&roles.listers).or_else(|| self.call(&roles.expanders))?.place;
        Some(decider(self.walks, outer).unwrap_or(outer))
    }

    /// The legal children that were not made from it.
    fn unmade(&self) -> Vec<(Move, Picture, Option<Id>)> {
        let made = self.walk.children.get(&self.board).map_or(&[][..], |it| it);
        let mut children = self.run.children(self.board);
        children.retain(|(.., id)| id.is_none_or(|id| !made.contains(&id)));
        children
    }

    /// Whether the search had made all that it would of this board, and gone on or given up.
    fn is_done(&self) -> bool {
        let last = self.walk.expansions.last().map(|it| it.board);
        let has_ended = self.walk.is_whole && self.run.probe.gave_up();
        self.walk.times_expanded(self.board) > 0
            && match self.run.task() {
                Task::Moves => self.board == START,
                Task::Bfs => last != Some(self.board) || has_ended,
                _ => false,
            }
    }

    /// A child that no legal move gives. A program may make one and throw it away, so it counts
    /// only if the search went on with it, or it stands in place of a right one.
    fn wrong_child(&self) -> Option<Finding> {
        let (run, roles) = (self.run, self.walk.roles);
        let is_used = |edge: &&Edge| {
            let searches = |it: &Step| roles.expands(it.place) || roles.goals.contains(&it.place);
            let mut later = run.steps[edge.step..].iter();
            later.any(|it| it.given == Some(edge.to) && searches(it))
                || self.walk.times_expanded(edge.to) > 0
                || (self.is_done()
                    && self
                        .meant(edge)
                        .is_some_and(|meant| self.unmade().iter().any(|it| it.0 == meant.0)))
        };
        let edges = self.walk.edges.iter().filter(|it| it.from == self.board);
        let edge = edges.filter(|it| !run.is_child(it.from, it.to)).find(is_used)?;
        let maker = &run.steps[edge.step];
        let made = run.picture(edge.to).named_like(&Picture::of(run.board(self.board)?)).grid();
        let mut shown = vec![(Caption::Given, run.grid(self.board)), (Caption::Returned, made)];
        let Some((step, due)) = self.meant(edge) else {
            if let Some(lister) =
                self.call(&roles.listers).filter(|it| is_faultless(self.walks, it.place))
            {
                let due = self.unmade().into_iter().take(1).map(|it| (Caption::Due, it.1.grid()));
                shown.extend(due.filter(|_| lister.place != maker.place));
                return Some(Finding::new(
                    Mistake::WrongBoard,
                    Some(maker.place),
                    Exhibit::Boards(shown),
                ));
            }
            let place = self.offerer().unwrap_or(maker.place);
            return Some(Finding::new(Mistake::IllegalMove, Some(place), Exhibit::Boards(shown)));
        };
        shown.push((Caption::Due, due.grid()));
        let finding =
            |place| Finding::new(Mistake::WrongBoard, Some(place), Exhibit::Boards(shown));
        if !self.did_as_told(edge) {
            return Some(finding(maker.place));
        }
        let caller = run.steps[maker.call.parent?].place;
        let lister = self.call(&roles.listers).map(|it| it.place);
        Some(match lister {
            Some(it) => {
                finding(operator(self.walks, it, step.direction).unwrap_or(it)).within(Area::Moves)
            }
            None => finding(caller),
        })
    }

    /// The cells that a wrong child has filled, and those that it has cleared.
    fn changes(&self, edge: &Edge) -> [BTreeSet<Spot>; 2] {
        let [before, after] = [edge.from, edge.to]
            .map(|id| self.run.picture(id).shapes().flatten().copied().collect::<BTreeSet<_>>());
        [&after - &before, &before - &after]
    }

    /// The legal move that a wrong child is a failed attempt at, and its right result: the one
    /// that the maker was given, or the one whose cells alone have changed.
    fn meant(&self, edge: &Edge) -> Option<(Move, Picture)> {
        let (board, [filled, cleared]) = (self.run.board(self.board)?, self.changes(edge));
        let numbers = self.numbers(&self.run.steps[edge.step]);
        let is_lister_right = self
            .call(&self.walk.roles.listers)
            .and_then(|it| self.run.list(it))
            .is_some_and(|it| it.len() == board.legal_moves().len());
        let told = numbers.try_into().ok().and_then(as_move).filter(|_| is_lister_right);
        let is_near = |step: Move| {
            let vehicle = board.vehicle_at(step.freed)?;
            let entered = spot(step.freed.toward(step.direction, vehicle.length)?);
            let is_within = filled.iter().all(|&it| it == entered)
                && cleared.iter().all(|&it| vehicle.cells().any(|cell| spot(cell) == it));
            Some(
                is_within
                    && (!filled.is_empty()
                        || cleared.contains(&spot(step.freed)) && cleared.len() < vehicle.length),
            )
        };
        let children =
            || self.run.children(self.board).into_iter().map(|(step, due, _)| (step, due));
        let near = children().find(|it| is_near(it.0) == Some(true));
        near.or_else(|| children().find(|it| Some(it.0) == told))
    }

    /// The values that a call was given besides its board, taken apart twice.
    fn details(&self, step: &Step) -> Vec<usize> {
        let apart = |values: Vec<usize>| -> Vec<usize> {
            let parts = |value| match self.run.trace.parts(value) {
                [] => vec![value],
                _ if pair(self.run.trace, value).is_some() => vec![value],
                parts => parts.to_vec(),
            };
            values.into_iter().flat_map(parts).collect()
        };
        let others = step.call.arguments.iter().copied().filter(|&it| !self.run.holds_board(it));
        apart(apart(others.collect()))
    }

    fn numbers(&self, step: &Step) -> Vec<i64> {
        let numbers =
            |value: usize| match (&self.run.trace.values[value], pair(self.run.trace, value)) {
                (&Datum::Number(number), _) => vec![number],
                (_, pair) => pair.map(|(row, col)| vec![row, col]).unwrap_or_default(),
            };
        self.details(step).into_iter().flat_map(numbers).collect()
    }

    /// Whether the maker was handed the very cells that it changed, so that the fault is not its.
    fn did_as_told(&self, edge: &Edge) -> bool {
        let step = &self.run.steps[edge.step];
        let changed: BTreeSet<_> = self.changes(edge).into_iter().flatten().collect();
        let cols = self.run.probe.board.cols() as i64;
        let cells = self.details(step).into_iter().filter_map(|it| pair(self.run.trace, it));
        let indexes = self.numbers(step).into_iter().map(|it| (it / cols, it % cols));
        changed.len() > 1 && [cells.collect(), indexes.collect()].contains(&changed)
    }

    /// A list of moves that is too short, or too long where the next thing is a crash. A longer
    /// one may otherwise be of candidates.
    fn wrong_list(&self) -> Option<Finding> {
        let listed = self.run.list(self.call(&self.walk.roles.listers)?)?.len();
        let legal = self.run.children(self.board).len();
        let is_last = self.walk.expansions.last().is_some_and(|it| it.board == self.board);
        let has_crashed = is_last && self.run.probe.crash().is_some();
        let is_suspect =
            self.walk.edges.is_empty() || has_crashed || self.run.task() == Task::Moves;
        let unmade = self.unmade();
        let mut shown = vec![(Caption::Given, self.run.grid(self.board))];
        let mistake = if listed < legal && unmade.len() == legal - listed {
            shown.push((Caption::Missing, unmade[0].1.grid()));
            Mistake::MissingMove
        } else if listed < legal || (listed > legal && is_suspect) {
            Mistake::WrongMoves
        } else {
            return None;
        };
        Some(Finding::new(mistake, self.offerer(), Exhibit::Boards(shown)))
    }

    /// A legal child that was never made. One that the program has had may be left out as a repeat.
    fn lost_child(&self) -> Option<Finding> {
        let (run, roles) = (self.run, self.walk.roles);
        let at = self.walk.expansions.iter().find(|it| it.board == self.board)?.step;
        let is_new = |id: Id| {
            !run.steps[..at].iter().any(|it| {
                it.given == Some(id)
                    || it.made.contains(&id) && it.call.parent.is_some() && roles.makes(it.place)
            })
        };
        let (_, child, _) = self.unmade().into_iter().find(|it| it.2.is_none_or(is_new))?;
        let exhibit = |caption| {
            let Exhibit::Boards(mut shown) = boards(run, &[(Caption::Given, self.board)]) else {
                return Exhibit::Nothing;
            };
            shown.push((caption, child.grid()));
            Exhibit::Boards(shown)
        };
        if let Some(moves) = self.call(&roles.listers).and_then(|it| run.list(it)) {
            // The moves are right, so the fault is with whatever was given each of them.
            let takes = |step: &&Step| {
                let has_move = step.call.arguments.iter().any(|it| moves.contains(it));
                step.given == Some(self.board)
                    && !step.call.unfinished
                    && (has_move || roles.makes(step.place))
            };
            let taking: Vec<_> = run.steps.iter().filter(takes).collect();
            let applier =
                taking.iter().find(|it| roles.makes(it.place) || !it.returned.is_empty())?.place;
            let calls = taking.iter().filter(|it| it.place == applier).count();
            return (self.is_done() && calls >= moves.len()).then(|| {
                Finding::new(Mistake::WrongBoard, Some(applier), exhibit(Caption::Missing))
            });
        }
        let expansion = self.call(&roles.expanders).filter(|it| !it.call.unfinished);
        let is_whole = expansion.is_some_and(|it| !it.returned.is_empty()) || self.is_done();
        let is_shown =
            is_whole && !self.walk.edges.is_empty() || expansion.is_some() && self.is_done();
        (is_shown && self.walk.is_steady())
            .then(|| Finding::new(Mistake::MissingMove, self.offerer(), exhibit(Caption::Missing)))
    }
}
