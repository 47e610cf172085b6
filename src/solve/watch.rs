//! Following a search, or calling it off, without knowing which word its board fits in.

use crate::bitboard::Word;
use crate::game::{Action, State};
use crate::search::{Counts, Node, Observer};
use crate::{Board, Game, Move};

/// Something that a search did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A round of a deepening search began, with this limit.
    Round(u32),
    /// A state was put to the goal test.
    Checked {
        /// How many have been, with this one.
        number: u64,
        /// How many actions it is from the start.
        depth: u32,
        /// The steps of the last of those actions. The start has none.
        last: Vec<Move>,
        /// The state.
        board: Board,
    },
}

/// Who follows a search. The default is nobody, and costs nothing.
///
/// A function here ends the search by returning `false`.
#[derive(Clone, Copy, Default)]
pub struct Watch<'a> {
    /// The most nodes to check, over all rounds.
    pub nodes: Option<u64>,
    /// Told now and then how many nodes have been checked.
    pub progress: Option<&'a dyn Fn(u64) -> bool>,
    /// Told of every event.
    pub trace: Option<&'a dyn Fn(Event) -> bool>,
}

impl Watch<'_> {
    pub(super) fn is_idle(&self) -> bool {
        self.nodes.is_none() && self.progress.is_none() && self.trace.is_none()
    }

    pub(super) fn without_trace(&self) -> Self {
        Self { trace: None, ..*self }
    }
}

/// Progress is reported once in this many nodes.
const REPORT_EVERY: u64 = 1 << 16;

/// A [`Watch`] as an [`Observer`] of one game.
pub(super) struct Watcher<'a, W> {
    game: &'a Game<W>,
    watch: Watch<'a>,
    checked: u64,
    /// Until this many are checked, there is nothing to do but count.
    due: u64,
    stopped: bool,
}

impl<'a, W: Word> Watcher<'a, W> {
    pub fn new(game: &'a Game<W>, watch: Watch<'a>) -> Self {
        Self { game, watch, checked: 0, due: 0, stopped: false }
    }

    #[cold]
    fn report(&mut self) -> bool {
        let most = self.watch.nodes.unwrap_or(u64::MAX);
        self.due = most.min(self.checked + REPORT_EVERY);
        let progress = self.watch.progress.filter(|_| self.checked > 0);
        self.stopped || self.checked >= most || progress.is_some_and(|tell| !tell(self.checked))
    }

    fn tell(&mut self, event: Event) {
        if self.watch.trace.is_some_and(|trace| !trace(event)) {
            (self.stopped, self.due) = (true, 0);
        }
    }

    #[cold]
    fn trace(&mut self, node: Node<State<W>, Action>) {
        let (last, board) = (self.game.steps(node.action.as_slice()), self.game.board(&node.state));
        self.tell(Event::Checked { number: self.checked, depth: node.depth, last, board });
    }
}

impl<W: Word> Observer<State<W>, Action> for Watcher<'_, W> {
    fn round(&mut self, limit: u32) {
        self.tell(Event::Round(limit));
    }

    #[inline]
    fn checked(&mut self, node: &Node<State<W>, Action>) {
        self.checked += 1;
        if self.watch.trace.is_some() {
            self.trace(*node);
        }
    }

    #[inline]
    fn should_stop(&mut self, _: &Counts) -> bool {
        self.checked >= self.due && self.report()
    }
}
