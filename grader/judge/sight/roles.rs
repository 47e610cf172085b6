//! What each function is for. It is told by what the function does, never by its name.

use std::collections::{HashMap, HashSet};

use super::run::{Id, Run, Step, distinct};
use crate::model::{Datum, Place, Task};

/// The functions that play the game.
#[derive(Default)]
pub struct Roles<'a> {
    /// Those that make a board from a board and more, such as a move.
    makers: HashSet<&'a Place>,
    /// Those that give all the children of a board.
    pub expanders: Vec<&'a Place>,
    /// Those that give a board's moves, in whatever form.
    pub listers: Vec<&'a Place>,
    /// Those that give yes or no for a board, and the same for the same board.
    pub tests: Vec<&'a Place>,
    /// Those among them that say yes of solved boards alone, and are seen to.
    pub goals: Vec<&'a Place>,
}

/// One board that was made from another, and the innermost call that did it.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Id,
    pub to: Id,
    pub step: usize,
}

/// One function's calls with a board, each with the number of its run.
type Calls<'r, 'a> = Vec<(usize, &'r Step<'a>)>;

impl<'a> Roles<'a> {
    pub fn of(runs: &[Run<'a>]) -> Self {
        let mut functions: Vec<(&Place, Calls)> = Vec::new();
        for (number, run) in runs.iter().enumerate() {
            for step in run.steps.iter().filter(|step| step.given.is_some()) {
                match functions.iter_mut().find(|(place, _)| *place == step.place) {
                    Some((_, calls)) => calls.push((number, step)),
                    None => functions.push((step.place, vec![(number, step)])),
                }
            }
        }
        let those = |are: &dyn Fn(&Calls) -> bool| -> Vec<&'a Place> {
            functions.iter().filter(|(_, calls)| are(calls)).map(|&(place, _)| place).collect()
        };
        let makers = those(&|calls| is_maker(runs, calls)).into_iter().collect();
        let roles = Self { makers, ..Self::default() };
        let children: Vec<_> = runs.iter().map(|run| children(&roles.edges(run))).collect();
        let expanders = those(&|calls| is_expander(&children, calls));
        // The answer of a search is a list too.
        let solvers: HashSet<_> = runs.iter().flat_map(|run| roles.searches(run)).collect();
        let listers = those(&|calls| {
            !solvers.contains(calls[0].1.place) && is_lister(runs, &children, calls)
        });
        let roles = Self { expanders, listers, ..roles };
        // A search says yes or no of a board too.
        let mut searches = HashSet::new();
        for run in runs {
            let expansions =
                run.steps.iter().filter(|it| roles.expands(it.place) || roles.makes(it.place));
            searches.extend(expansions.filter_map(|it| Some(run.steps[it.call.parent?].place)));
        }
        let is_test = |calls: &Calls| !searches.contains(calls[0].1.place) && is_test(runs, calls);
        let goals = those(&|calls| is_test(calls) && is_goal(runs, calls));
        Self { tests: those(&is_test), goals, ..roles }
    }

    pub fn makes(&self, place: &Place) -> bool {
        self.makers.contains(place)
    }

    pub fn expands(&self, place: &Place) -> bool {
        self.expanders.contains(&place) || self.listers.contains(&place)
    }

    /// Every board that was made from another, in the order of the calls.
    pub fn edges(&self, run: &Run) -> Vec<Edge> {
        let searches = self.searches(run);
        let (mut inner, mut edges) = (HashSet::new(), Vec::new());
        for (number, step) in run.steps.iter().enumerate().rev() {
            let Some(from) = step.given.filter(|_| self.makes(step.place)) else { continue };
            // A vehicle may be rubbed out and then drawn again, on the way to what is returned.
            let caller = step.call.parent.map(|it| &run.steps[it]);
            let caller =
                caller.filter(|it| !it.returned.is_empty() && !searches.contains(it.place));
            let is_halfway =
                |to| caller.is_some_and(|it| it.given != Some(from) || !it.returned.contains(&to));
            for &to in step.made.iter().rev() {
                let is_doubtful = run.is_solved(to)
                    || searches.contains(step.place)
                    || (step.returned.is_empty() && is_halfway(to));
                if is_doubtful && !run.is_child(from, to) {
                    continue;
                }
                edges.extend(inner.insert((number, to)).then_some(Edge { from, to, step: number }));
                run.around(number).all(|outer| inner.insert((outer, to)));
            }
        }
        edges.reverse();
        edges
    }

    /// The functions in which other boards than their own get children. What they give back, such
    /// as the goal, is no child.
    fn searches<'r>(&self, run: &Run<'r>) -> HashSet<&'r Place> {
        let mut searches = HashSet::new();
        for (number, step) in run.steps.iter().enumerate().filter(|(_, it)| self.makes(it.place)) {
            if !step.made.is_empty() && step.given.is_some_and(|it| run.board(it).is_some()) {
                let around = run.around(number).take(8).map(|it| &run.steps[it]);
                searches.extend(around.filter(|it| it.given != step.given).map(|it| it.place));
            }
        }
        searches
    }
}

/// The distinct boards that were made from each board.
pub fn children(edges: &[Edge]) -> HashMap<Id, Vec<Id>> {
    let mut children: HashMap<Id, Vec<Id>> = HashMap::new();
    for edge in edges {
        let known = children.entry(edge.from).or_default();
        if !known.contains(&edge.to) {
            known.push(edge.to);
        }
    }
    children
}

/// What only turns a board into another form, such as its transpose, makes one board from each.
/// What takes a move back, or follows the parents, makes none that is new.
fn is_maker(runs: &[Run], calls: &Calls) -> bool {
    let mut made: HashMap<_, Vec<Id>> = HashMap::new();
    for &(run, step) in calls {
        made.entry((run, step.given)).or_default().extend(&step.made);
    }
    let making = || calls.iter().filter(|(_, step)| !step.made.is_empty());
    let is_legal = |&(run, step): &(usize, &Step)| {
        step.made.iter().any(|&to| step.given.is_some_and(|from| runs[run].is_child(from, to)))
    };
    making().any(|(_, step)| step.is_first)
        && (made.into_values().any(|made| distinct(made).len() > 1)
            || making().any(|(_, step)| step.call.arguments.len() > 2)
            || making().take(20).any(is_legal))
}

fn is_expander(children: &[HashMap<Id, Vec<Id>>], calls: &Calls) -> bool {
    let are_children = |&(run, step): &(usize, &Step)| {
        let known = step.given.and_then(|from| children[run].get(&from));
        step.made.iter().all(|it| known.is_some_and(|known| known.contains(it)))
    };
    calls.iter().any(|(_, step)| step.returned.len() > 1 && step.made.len() > 1)
        && calls.iter().all(are_children)
}

/// Its list is as long as a board has children, by the rules or in the program, on most boards.
fn is_lister(runs: &[Run], children: &[HashMap<Id, Vec<Id>>], calls: &Calls) -> bool {
    let mut lengths = HashMap::new();
    for &(run, step) in calls.iter().filter(|(_, step)| !step.call.unfinished) {
        let Some((board, list)) = step.given.zip(runs[run].list(step)) else { return false };
        if *lengths.entry((run, board)).or_insert(list.len()) != list.len() {
            return false;
        }
    }
    let fits = |&(&(run, board), &length): &(&(usize, Id), &usize)| {
        let legal = runs[run].board(board).map(|it| it.legal_moves().len());
        let made = children[run].get(&board).map(Vec::len);
        length > 0 && [legal, made].contains(&Some(length))
    };
    // A list of the vehicles may fit by chance.
    let is_fixed =
        lengths.iter().all(|(&(run, _), &it)| it == runs[run].probe.board.vehicles().len());
    let is_empty = |&(run, step): &(usize, &Step)| {
        step.call.result.is_some_and(|it| runs[run].trace.values[it] == Datum::Parts(Vec::new()))
    };
    let offers_nothing = children.iter().all(HashMap::is_empty) && calls.iter().all(is_empty);
    offers_nothing || (!is_fixed && 2 * lengths.iter().filter(fits).count() > lengths.len())
}

/// Lisp's yes is whatever was found, so any function that sometimes says no may be a test.
fn is_test(runs: &[Run], calls: &Calls) -> bool {
    let mut said = HashMap::new();
    let ended = || calls.iter().filter(|(_, step)| step.call.result.is_some());
    let is_steady = |&(run, step): &(usize, &Step)| {
        let yes = runs[run].says_yes(step);
        let is_figure = step
            .call
            .result
            .is_some_and(|it| matches!(runs[run].trace.values[it], Datum::Number(2..)));
        !is_figure
            && step.returned.is_empty()
            && step.became.is_none()
            && *said.entry((run, step.given)).or_insert(yes) == yes
    };
    let is_verdict =
        |&(run, step): &(usize, &Step)| !runs[run].says_yes(step) || is_truth(&runs[run], step);
    ended().all(is_steady) && ended().any(is_verdict)
}

pub fn is_truth(run: &Run, step: &Step) -> bool {
    step.call.result.is_some_and(|it| matches!(run.trace.values[it], Datum::Truth(_)))
}

/// A program may drive the goal car out, and only then say yes.
fn is_goal(runs: &[Run], calls: &Calls) -> bool {
    let said = || calls.iter().filter(|(_, step)| step.call.result.is_some());
    let is_yes = |&&(run, step): &&(usize, &Step)| runs[run].says_yes(step);
    let solved =
        |&(run, step): &(usize, &Step)| runs[run].board(step.given?).map(|it| it.is_solved());
    let drives_out = said().filter(is_yes).any(|call| solved(call).is_none());
    let is_right = |call| match solved(call) {
        Some(true) => is_yes(&call) || drives_out,
        Some(false) => !is_yes(&call),
        None => true,
    };
    // A round that is too shallow says no as well, but a BFS never does.
    let has_bfs = runs.iter().any(|run| run.task() == Task::Bfs);
    let is_no =
        |call: &(usize, &Step)| !is_yes(&call) && (!has_bfs || runs[call.0].task() == Task::Bfs);
    said().any(|call| is_yes(&call)) && said().any(is_no) && said().all(is_right)
}
