//! The way that a search went through the graph that the program's own functions gave it.

use std::collections::{HashMap, VecDeque};

use super::roles::{Edge, Roles, children};
use super::run::{Id, Run, START, distinct};
use crate::model::Place;

/// One board's children being asked for, and the call that did it.
#[derive(Clone, Copy)]
pub struct Expansion {
    pub board: Id,
    pub step: usize,
}

pub struct Walk<'r, 'a> {
    pub run: &'r Run<'a>,
    pub roles: &'r Roles<'a>,
    pub edges: Vec<Edge>,
    pub children: HashMap<Id, Vec<Id>>,
    pub expansions: Vec<Expansion>,
    /// The fewest moves from the first board that was expanded to each that was made.
    pub depths: HashMap<Id, usize>,
    /// Whether the trace has all that the game's functions did.
    pub has_all: bool,
    /// Whether it has that, and goes on to the program's own end.
    pub is_whole: bool,
}

impl<'r, 'a> Walk<'r, 'a> {
    pub fn new(run: &'r Run<'a>, roles: &'r Roles<'a>) -> Self {
        let plays = |place| roles.makes(place) || roles.expands(place);
        let dropped = run.trace.functions.iter().filter(|it| plays(&it.place));
        let horizon = dropped.filter_map(|it| it.dropped_at).min();
        let is_seen = |step: usize| horizon.is_none_or(|horizon| step < horizon);
        let mut edges = roles.edges(run);
        edges.retain(|edge| is_seen(edge.step));
        let mut expansions = expansions(run, roles, &edges);
        expansions.retain(|it| is_seen(it.step));
        let mut children = children(&edges);
        if edges.is_empty() {
            let known = |id| run.children(id).into_iter().filter_map(|child| child.2).collect();
            children = expansions.iter().map(|it| (it.board, known(it.board))).collect();
        }
        let depths = depths(expansions.first().map_or(START, |it| it.board), &children);
        let has_all = horizon.is_none();
        let is_whole = has_all && run.trace.spinning.is_none();
        Self { run, roles, edges, children, expansions, depths, has_all, is_whole }
    }

    /// The boards that were expanded, each when it first was.
    pub fn expanded(&self) -> Vec<Id> {
        distinct(self.expansions.iter().map(|it| it.board))
    }

    pub fn times_expanded(&self, board: Id) -> usize {
        self.expansions.iter().filter(|it| it.board == board).count()
    }

    /// How often it began from the start.
    pub fn rounds(&self) -> usize {
        self.expansions.first().map_or(0, |first| self.times_expanded(first.board))
    }

    /// The most rounds that it may have had. A program that keeps each board's children expands
    /// the start once, but tests it each time.
    pub fn most_rounds(&self) -> usize {
        let start = self.expansions.first().map(|it| it.board);
        let tests = |test: &&Place| {
            self.run.steps.iter().filter(|it| it.place == *test && it.given == start).count()
        };
        let is_kept = self.expansions.len() == self.expanded().len();
        let tested = self.roles.tests.iter().map(tests).max().filter(|_| is_kept);
        self.rounds().max(tested.unwrap_or(0).saturating_sub(1))
    }

    /// Whether its boards stay as they are made, so that its graph is one to go by.
    pub fn is_steady(&self) -> bool {
        self.run.steps.iter().all(|step| step.became.is_none())
    }

    /// The depth of the deepest board that was expanded.
    pub fn deepest(&self) -> usize {
        self.expansions
            .iter()
            .filter_map(|it| self.depths.get(&it.board))
            .copied()
            .max()
            .unwrap_or(0)
    }

    /// A board that was expanded before a shallower one was, and that one.
    pub fn out_of_level(&self) -> Option<(Id, Id)> {
        let mut expanded = self.expanded();
        expanded.retain(|it| self.depths.contains_key(it));
        let pair = expanded.windows(2).find(|it| self.depths[&it[0]] > self.depths[&it[1]])?;
        Some((pair[0], pair[1]))
    }

    /// Whether a walk by levels would have been told from a walk down one branch.
    pub fn has_branched(&self) -> bool {
        let at =
            |depth| self.expanded().iter().filter(|it| self.depths.get(it) == Some(&depth)).count();
        at(1) > 1 && at(2) > 0
    }

    /// The first call in which the goal test rightly said yes.
    pub fn goal_found(&self) -> Option<usize> {
        let steps = &self.run.steps;
        steps.iter().position(|it| self.roles.goals.contains(&it.place) && self.run.says_yes(it))
    }

    /// How often `board` was given to the goal test, if there is a function for that.
    pub fn times_tested(&self, board: Id) -> Option<usize> {
        let goal = self.roles.goals.first()?;
        Some(
            self.run.steps.iter().filter(|it| it.place == *goal && it.given == Some(board)).count(),
        )
    }

    /// The innermost function that all the expansions were made in.
    pub fn search(&self) -> Option<&'a Place> {
        let (first, last) = (self.expansions.first()?, self.expansions.last()?);
        let place = |step: usize| self.run.steps[step].place;
        let is_game = |it: &Place| self.roles.expands(it);
        let others: Vec<_> = self.run.around(last.step).map(place).collect();
        self.run.around(first.step).map(place).find(|it| others.contains(it) && !is_game(it))
    }

    /// The innermost function that all the rounds were made in.
    pub fn rounds_function(&self) -> Option<&'a Place> {
        let start = self.expansions.first()?;
        let again = self.expansions.iter().rfind(|it| it.board == start.board)?;
        let others: Vec<_> = self.run.around(again.step).collect();
        let shared = self.run.around(start.step).find(|it| others.contains(it));
        shared.map(|it| self.run.steps[it].place).filter(|_| again.step != start.step)
    }
}

fn expansions(run: &Run, roles: &Roles, edges: &[Edge]) -> Vec<Expansion> {
    let calls_of = |place: &&Place| -> Vec<_> {
        let calls = run.steps.iter().enumerate().filter(|(_, it)| it.place == *place);
        calls.filter_map(|(step, it)| Some(Expansion { board: it.given?, step })).collect()
    };
    let merit = |calls: &Vec<Expansion>| {
        (distinct(calls.iter().map(|it| it.board)).len(), std::cmp::Reverse(calls.len()))
    };
    let is_outermost = |calls: &Vec<Expansion>| {
        calls.first().is_some_and(|first| {
            run.around(first.step).all(|it| !roles.expands(run.steps[it].place))
        })
    };
    let all = roles.listers.iter().chain(&roles.expanders).map(calls_of);
    let best = all.filter(is_outermost).max_by_key(merit);
    // Without such a function, an expansion begins whenever a board's first child is made.
    best.unwrap_or_else(|| {
        let children = children(edges);
        let firsts = edges.iter().filter(|it| children[&it.from][0] == it.to);
        firsts.map(|it| Expansion { board: it.from, step: it.step }).collect()
    })
}

fn depths(start: Id, children: &HashMap<Id, Vec<Id>>) -> HashMap<Id, usize> {
    let (mut depths, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([(start, 0)]));
    while let Some((board, depth)) = queue.pop_front() {
        for &child in children.get(&board).into_iter().flatten() {
            depths.entry(child).or_insert_with(|| {
                queue.push_back((child, depth + 1));
                depth + 1
            });
        }
    }
    depths
}
