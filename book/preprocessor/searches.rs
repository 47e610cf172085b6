//! The puzzles and searches that a directive can name.
//!
//! A puzzle is a file in `puzzles/` without its extension, or rows of letters such as `gg.1|...1`.
//!
//! | Search | Is |
//! |---|---|
//! | `bfs`, `dfs`, `ids` | The reference searches. |
//! | `bfs:slides` | Breadth-first search for the fewest slides. |
//! | `bfs:plain` | Breadth-first search that makes every successor, even the sure repeats. |
//! | `bfs:2nd`, `ids:4th` | The pseudocode of an edition of Russell and Norvig. |
//! | `dfs:20` | Depth-first search under a limit. |
//! | `ids:none`, `ids:path`, `ids:round` | Iterative deepening with that rule for repeats. |
//! | `astar:blockers`, `idastar:distance` | An informed search with that heuristic. |
//! | `dfs:set:20`, `ids:set` | The classic mistake: a plain visited set under a limit. |

use std::cell::Cell;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use rush_hour::game::State;
use rush_hour::heuristics::{Estimator, Heuristic};
use rush_hour::search::{
    self, Counts, Cutoff, Limits, Node, Observer, Outcome, Problem, Repeats, Stack, Status,
};
use rush_hour::textbook::{Counter, Metered, fourth, second, third};
use rush_hour::{Board, Game, Metric, Move};

use crate::root;

pub fn puzzle(name: &str) -> Result<Board> {
    if name.contains('.') {
        return Ok(Board::from_letters(&name.replace('|', " "))?);
    }
    let text = std::fs::read_to_string(root(&format!("puzzles/{name}.text")))
        .with_context(|| format!("there is no puzzle called {name}"))?;
    Ok(rush_hour::formats::parse(&text)?)
}

/// What a search found.
pub struct Run {
    pub path: Option<Vec<Move>>,
    pub counts: Counts,
    /// The nodes checked in each round, if it has rounds.
    pub rounds: Vec<u64>,
    /// The start and every successor made, repeats included.
    pub generated: u64,
}

pub fn run(board: &Board, name: &str) -> Result<Run> {
    let metric = if name == "bfs:slides" { Metric::Slides } else { Metric::Steps };
    let rules = Game::<u64>::new(board, metric);
    let game = &Watched { problem: &rules, plain: name == "bfs:plain", generated: Cell::new(1) };
    let (free, mut rounds) = (Limits::default(), Rounds(Vec::new()));
    let watch = &mut rounds;
    let outcome = match name.split(':').collect::<Vec<_>>()[..] {
        ["bfs"] | ["bfs", "slides" | "plain"] => search::bfs(game, free, watch),
        [_, "2nd" | "3rd" | "4th"] => return from_the_textbook(&rules, name),
        ["dfs"] => search::dfs(game, free, watch),
        ["dfs", limit] => search::dfs(game, Limits::to_depth(limit.parse()?), watch),
        ["dfs", "set", limit] => with_a_visited_set(game, limit.parse()?, watch),
        ["ids"] => search::ids(game, Repeats::default(), free, watch),
        ["ids", "set"] => ids_with_a_visited_set(game, watch),
        ["ids", rule] => search::ids(game, repeats(rule)?, free, watch),
        ["astar", guide] => search::astar(game, estimate(&rules, guide)?, free, watch),
        ["idastar", guide] => {
            search::idastar(game, estimate(&rules, guide)?, Repeats::default(), free, watch)
        }
        _ => bail!("there is no search called {name}"),
    };
    let path = outcome.path().map(|path| rules.steps(path));
    Ok(Run { path, counts: outcome.counts, rounds: rounds.0, generated: game.generated.get() })
}

fn from_the_textbook(game: &Game<u64>, name: &str) -> Result<Run> {
    let metered = Metered::new(game);
    let path = match name {
        "bfs:2nd" => second::bfs(&metered),
        "bfs:3rd" => third::bfs(&metered),
        "bfs:4th" => fourth::bfs(&metered),
        "ids:2nd" => second::ids(&metered),
        "ids:3rd" => third::ids(&metered),
        "ids:4th" => fourth::ids(&metered),
        _ => bail!("the textbook has no search called {name}"),
    };
    let total = metered.total();
    Ok(Run {
        path: path.map(|path| game.steps(&path)),
        counts: Counts {
            checked: total[Counter::Checked],
            expanded: total[Counter::Expanded],
            created: total[Counter::Created],
            ..Counts::default()
        },
        rounds: metered.rounds().iter().map(|round| round[Counter::Checked]).collect(),
        generated: total[Counter::Generated],
    })
}

pub fn estimate(game: &Game<u64>, heuristic: &str) -> Result<impl Fn(&State<u64>) -> u32> {
    let heuristic = Heuristic::from_str(heuristic, false).map_err(anyhow::Error::msg)?;
    let estimator = Estimator::new(game);
    Ok(move |state: &State<u64>| estimator.estimate(heuristic, state))
}

pub fn repeats(rule: &str) -> Result<Repeats> {
    Repeats::from_str(rule, false).map_err(anyhow::Error::msg)
}

pub fn with_a_visited_set<P: Problem>(
    problem: &P,
    limit: u32,
    observer: &mut impl Observer<P::State, P::Action>,
) -> Outcome<P::Action> {
    observer.round(limit);
    search::search(problem, &mut Stack::once(), Limits::to_depth(limit), observer)
}

fn ids_with_a_visited_set<P: Problem>(problem: &P, rounds: &mut Rounds) -> Outcome<P::Action> {
    let mut counts = Counts::default();
    loop {
        let round = with_a_visited_set(problem, rounds.0.len() as u32, rounds);
        counts.add(round.counts);
        if !matches!(round.status, Status::Cutoff(Cutoff::Depth)) {
            return Outcome { status: round.status, counts };
        }
    }
}

/// A problem that counts its successors. If it is `plain`, it leaves none of them out.
struct Watched<'a, P> {
    problem: &'a P,
    plain: bool,
    generated: Cell<u64>,
}

impl<P: Problem> Problem for Watched<'_, P> {
    type State = P::State;
    type Action = P::Action;

    fn start(&self) -> P::State {
        self.problem.start()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State)) {
        self.successors_after(state, None, visit);
    }

    fn successors_after(
        &self,
        state: &P::State,
        last: Option<P::Action>,
        mut visit: impl FnMut(P::Action, P::State),
    ) {
        self.problem.successors_after(state, last.filter(|_| !self.plain), |action, child| {
            self.generated.update(|count| count + 1);
            visit(action, child);
        });
    }
}

/// Counts the nodes checked in each round.
struct Rounds(Vec<u64>);

impl<S, A> Observer<S, A> for Rounds {
    fn round(&mut self, _limit: u32) {
        self.0.push(0);
    }

    fn checked(&mut self, _node: &Node<S, A>) {
        if let Some(count) = self.0.last_mut() {
            *count += 1;
        }
    }
}
