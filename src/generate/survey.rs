//! How far each state of a space is from a goal: two runs of breadth-first search.

use fastrand::Rng;

use super::below;
use crate::bitboard::Word;
use crate::game::State;
use crate::search::{Counts, Limits, Node, Observer, Problem, Status, bfs};
use crate::{Board, Game, Metric};

/// Spaces with more states are passed over. They are slow to survey, and seldom hard.
const MAX_STATES: u64 = 12_000;

/// What the generator needs to know about a space.
pub(super) struct Survey {
    /// The length of its longest puzzle.
    pub hardest: u32,
    /// Some of its boards, to make changes to.
    pub footholds: Vec<Board>,
    /// A puzzle of the wanted length.
    pub answer: Option<Board>,
}

impl Survey {
    /// A place to start that any real survey improves on.
    pub fn of_nothing(board: Board) -> Self {
        Self { hardest: 0, footholds: vec![board], answer: None }
    }
}

/// Surveys the space of `game` unless it is too big or has no goal, and counts the states seen.
pub(super) fn survey<W: Word>(game: &Game<W>, length: u32, rng: &mut Rng) -> (Option<Survey>, u64) {
    let (space, complete) = spread(game, &[game.start()]);
    let states = space.iter().map(|&(state, _)| state);
    let goals: Vec<_> = states.filter(|state| game.is_goal(state)).collect();
    if !complete || goals.is_empty() {
        return (None, space.len() as u64);
    }
    // Every move can be undone, so the distance from the goals is also the distance to them.
    let (space, _) = spread(game, &goals);
    let (farthest, hardest) = space[space.len() - 1];
    let mut answers: Vec<_> = space.iter().filter(|(_, distance)| *distance == length).collect();
    let mut answer = None;
    while answer.is_none() && !answers.is_empty() {
        let (state, _) = answers.swap_remove(below(rng, answers.len()));
        answer = Some(game.board(state)).filter(|it| !is_clear_run(it, length, game.metric()));
    }
    let footholds = [farthest, goals[below(rng, goals.len())], space[below(rng, space.len())].0];
    let footholds = footholds.iter().map(|state| game.board(state)).collect();
    (Some(Survey { hardest, footholds, answer }), 2 * space.len() as u64)
}

/// Whether all of a solution of several steps is the goal car driving out.
fn is_clear_run(board: &Board, length: u32, metric: Metric) -> bool {
    let gap = board.goal().map_or(0, |car| board.cols() - 1 - car.last().col);
    metric == Metric::Steps && length > 1 && gap == length as usize
}

/// The states that `sources` reach, with their distances, and whether that is all.
fn spread<W: Word>(game: &Game<W>, sources: &[State<W>]) -> (Vec<(State<W>, u32)>, bool) {
    let mut reached = Reached(Vec::new());
    let outcome = bfs(&Spread { game, sources }, Limits::default(), &mut reached);
    (reached.0, outcome.status == Status::Unsolvable)
}

/// A game with no goal and many starts. The one true start is `None`, and they are its successors.
struct Spread<'a, W> {
    game: &'a Game<W>,
    sources: &'a [State<W>],
}

impl<W: Word> Problem for Spread<'_, W> {
    type State = Option<State<W>>;
    type Action = ();

    fn start(&self) -> Self::State {
        None
    }

    fn is_goal(&self, _: &Self::State) -> bool {
        false
    }

    #[inline]
    fn successors(&self, state: &Self::State, mut visit: impl FnMut((), Self::State)) {
        match state {
            Some(state) => self.game.successors(state, |_, next| visit((), Some(next))),
            None => self.sources.iter().for_each(|&source| visit((), Some(source))),
        }
    }

    fn numbers(&self) -> Option<u64> {
        self.game.numbers()?.checked_add(1)
    }

    #[inline]
    fn number(&self, state: &Self::State) -> u64 {
        state.as_ref().map_or(0, |state| self.game.number(state) + 1)
    }

    fn numbered(&self, number: u64) -> Self::State {
        number.checked_sub(1).map(|number| self.game.numbered(number))
    }
}

struct Reached<W>(Vec<(State<W>, u32)>);

impl<W: Word> Observer<Option<State<W>>, ()> for Reached<W> {
    #[inline]
    fn checked(&mut self, node: &Node<Option<State<W>>, ()>) {
        self.0.extend(node.state.map(|state| (state, node.depth - 1)));
    }

    #[inline]
    fn should_stop(&mut self, counts: &Counts) -> bool {
        counts.checked > MAX_STATES
    }
}
