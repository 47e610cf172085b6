//! Holds the moves that a program offers, and the boards that it makes of them, against the rules.

use rush_hour::Move;

use super::botch::Botch;
use super::deciding::{decider, is_faultless, operator};
use crate::judge::sight::{Edge, Id, Picture, Run, START, Step, Walk, distinct};
use crate::model::{Area, Caption, Exhibit, Finding, Grid, Mistake, Place, Task};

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

    /// The moves that the program listed for it.
    fn listed(&self) -> Option<&'a [usize]> {
        self.run.list(self.call(&self.walk.roles.listers)?)
    }

    /// A legal child that was never made. One that the program has had may be left out as a repeat.
    fn missing(&self) -> Option<Picture> {
        let at = self.walk.expansions.iter().find(|it| it.board == self.board)?.step;
        let has = |step: &Step, id| {
            step.given == Some(id) || (step.made.contains(&id) && self.walk.roles.makes(step.place))
        };
        let is_new = |id: Id| !self.run.steps[..at].iter().any(|step| has(step, id));
        Some(self.unmade().into_iter().find(|it| it.2.is_none_or(is_new))?.1)
    }

    fn finding(
        &self,
        mistake: Mistake,
        place: Option<&Place>,
        more: Vec<(Caption, Grid)>,
    ) -> Finding {
        let given = vec![(Caption::Given, self.run.grid(self.board))];
        Finding::new(mistake, place, Exhibit::Boards([given, more].concat()))
    }

    fn meant(&self, edge: Edge) -> Option<(Move, Picture)> {
        let legal = self.run.children(self.board).len();
        Botch::new(self.run, edge).meant(self.listed().is_some_and(|it| it.len() == legal))
    }

    /// A program may make a wrong child and throw it away, so one counts only if the search went
    /// on with it, or it stands in place of a right one.
    fn counts(&self, edge: Edge) -> bool {
        let roles = self.walk.roles;
        let searches = |it: &Step| roles.expands(it.place) || roles.goals.contains(&it.place);
        let is_unmade = |(meant, _)| self.unmade().iter().any(|it| it.0 == meant);
        self.run.steps[edge.step..].iter().any(|it| it.given == Some(edge.to) && searches(it))
            || self.walk.times_expanded(edge.to) > 0
            || (self.is_done() && self.meant(edge).is_some_and(is_unmade))
    }

    /// A child that no legal move gives.
    fn wrong_child(&self) -> Option<Finding> {
        let run = self.run;
        let mut edges = self.walk.edges.iter().copied().filter(|it| it.from == self.board);
        let edge = edges.find(|&it| !run.is_child(it.from, it.to) && self.counts(it))?;
        let (maker, lister) = (&run.steps[edge.step], self.call(&self.walk.roles.listers));
        let made = run.picture(edge.to).named_like(&Picture::of(run.board(self.board)?)).grid();
        let finding = |mistake, place, due: Option<Picture>| {
            let shown = [(Caption::Returned, made)].into_iter();
            self.finding(
                mistake,
                Some(place),
                shown.chain(due.map(|it| (Caption::Due, it.grid()))).collect(),
            )
        };
        Some(match (self.meant(edge), lister.map(|it| it.place)) {
            (None, Some(lister)) if is_faultless(self.walks, lister) => finding(
                Mistake::WrongBoard,
                maker.place,
                self.unmade().into_iter().next().map(|it| it.1),
            ),
            (None, _) => finding(Mistake::IllegalMove, self.offerer().unwrap_or(maker.place), None),
            (Some((_, due)), _) if !Botch::new(run, edge).is_as_told() => {
                finding(Mistake::WrongBoard, maker.place, Some(due))
            }
            (Some((step, due)), Some(lister)) => {
                let place = operator(self.walks, lister, step.direction).unwrap_or(lister);
                finding(Mistake::WrongBoard, place, Some(due)).within(Area::Moves)
            }
            (Some((_, due)), None) => {
                finding(Mistake::WrongBoard, run.steps[maker.call.parent?].place, Some(due))
            }
        })
    }

    /// A list of moves that is too short, or too long where the next thing is a crash. A longer
    /// one may otherwise be of candidates.
    fn wrong_list(&self) -> Option<Finding> {
        let (listed, legal) = (self.listed()?.len(), self.run.children(self.board).len());
        let is_last = self.walk.expansions.last().is_some_and(|it| it.board == self.board);
        let has_crashed = is_last && self.run.probe.crash().is_some();
        let is_suspect =
            self.walk.edges.is_empty() || has_crashed || self.run.task() == Task::Moves;
        let missing = self.missing().filter(|_| listed < legal);
        if let Some(child) = missing.as_ref().filter(|_| self.unmade().len() + listed == legal) {
            return Some(self.finding(
                Mistake::MissingMove,
                self.offerer(),
                vec![(Caption::Missing, child.grid())],
            ));
        }
        (missing.is_some() || (listed > legal && is_suspect))
            .then(|| self.finding(Mistake::WrongMoves, self.offerer(), Vec::new()))
    }

    /// A legal child that is missing though the list of moves, if there is one, is long enough.
    fn lost_child(&self) -> Option<Finding> {
        let (roles, shown) = (self.walk.roles, vec![(Caption::Missing, self.missing()?.grid())]);
        if let Some(moves) = self.listed() {
            // The fault is with whatever was given each of the moves.
            let takes = |step: &&Step| {
                let has_move = step.call.arguments.iter().any(|it| moves.contains(it));
                step.given == Some(self.board)
                    && !step.call.unfinished
                    && (has_move || roles.makes(step.place))
            };
            let taking = || self.run.steps.iter().filter(takes);
            let applier =
                taking().find(|it| roles.makes(it.place) || !it.returned.is_empty())?.place;
            return (self.is_done()
                && taking().filter(|it| it.place == applier).count() >= moves.len())
            .then(|| self.finding(Mistake::WrongBoard, Some(applier), shown));
        }
        let expansion = self.call(&roles.expanders).filter(|it| !it.call.unfinished);
        let is_shown = match expansion {
            Some(expansion) => !expansion.returned.is_empty() || self.is_done(),
            None => !self.walk.edges.is_empty() && self.is_done(),
        };
        (is_shown && self.walk.is_steady())
            .then(|| self.finding(Mistake::MissingMove, self.offerer(), shown))
    }
}
