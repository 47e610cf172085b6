//! A node of the search tree, linked to its parent as in the textbook.

use std::rc::Rc;

use crate::search::Problem;

/// The actions that lead from the start to a goal.
pub type Path<P> = Vec<<P as Problem>::Action>;

/// How a search with a depth limit ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found<A> {
    /// These actions reach a goal.
    Solution(Vec<A>),
    /// No goal within the limit, but there may be one beyond it.
    Cutoff,
    /// No goal at any depth.
    Failure,
}

/// A state and the way to it. Children share their parent, so nodes are passed in an [`Rc`].
pub(super) struct Node<P: Problem> {
    pub state: P::State,
    pub depth: u32,
    came_from: Option<(Rc<Self>, P::Action)>,
}

impl<P: Problem> Node<P> {
    pub fn root(state: P::State) -> Rc<Self> {
        Rc::new(Self { state, depth: 0, came_from: None })
    }

    pub fn child(self: &Rc<Self>, action: P::Action, state: P::State) -> Rc<Self> {
        Rc::new(Self { state, depth: self.depth + 1, came_from: Some((self.clone(), action)) })
    }

    /// Its parent, its grandparent and so on, each with the action that was taken there.
    fn links(&self) -> impl Iterator<Item = &(Rc<Self>, P::Action)> {
        std::iter::successors(self.came_from.as_ref(), |(parent, _)| parent.came_from.as_ref())
    }

    pub fn solution(&self) -> Path<P> {
        let mut actions: Path<P> = self.links().map(|(_, action)| *action).collect();
        actions.reverse();
        actions
    }

    /// Whether its state is on the path that leads to it.
    pub fn is_cycle(&self) -> bool {
        self.repeats_depth().is_some()
    }

    /// The depth of the nearest node above it that has the same state.
    pub fn repeats_depth(&self) -> Option<u32> {
        self.links().find(|(above, _)| above.state == self.state).map(|(above, _)| above.depth)
    }

    /// Whether its action only undid the one before.
    pub fn is_step_back(&self) -> bool {
        self.links().nth(1).is_some_and(|(above, _)| above.state == self.state)
    }
}
