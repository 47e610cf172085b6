//! The solvers that ours is measured against, each as fast as its design allows.

use rush_hour::{Board, Metric};
use rustc_hash::FxHashSet;

/// A board as a mask for each vehicle at each offset. A state is the offsets, four bits each.
struct Masks<W> {
    at: Vec<Vec<W>>,
    walls: W,
    goal: usize,
    slides: bool,
}

macro_rules! masks {
    ($word:ty) => {
        impl Masks<$word> {
            fn new(board: &Board, metric: Metric) -> (Self, $word) {
                assert!(4 * board.vehicles().len() <= <$word>::BITS as usize, "too many vehicles");
                let bit =
                    |cell: rush_hour::Cell| (1 as $word) << (cell.row * board.cols() + cell.col);
                let (mut at, mut start) = (Vec::new(), 0);
                for (index, car) in board.vehicles().iter().enumerate() {
                    let mask = |offset| {
                        let cells = offset..offset + car.length;
                        cells.map(|along| bit(car.axis.cell(car.lane(), along))).sum()
                    };
                    at.push((0..=board.lane_length(car.axis) - car.length).map(mask).collect());
                    start |= (car.offset() as $word) << (4 * index);
                }
                let goal = board.vehicles().iter().position(|car| Some(car) == board.goal());
                let goal = goal.expect("a goal car");
                let walls = board.walls().iter().copied().map(bit).sum();
                (Self { at, walls, goal, slides: metric == Metric::Slides }, start)
            }

            fn is_goal(&self, state: $word) -> bool {
                (state >> (4 * self.goal)) as usize & 15 == self.at[self.goal].len() - 1
            }

            #[inline]
            fn successors(&self, state: $word, mut visit: impl FnMut($word)) {
                let offset = |index: usize| (state >> (4 * index)) as usize & 15;
                let masks = || self.at.iter().enumerate();
                let taken =
                    masks().fold(self.walls, |taken, (index, at)| taken | at[offset(index)]);
                for (index, at) in masks() {
                    let (here, unit) = (offset(index), (1 as $word) << (4 * index));
                    let others = taken ^ at[here];
                    let (mut to, mut next) = (here, state);
                    while to > 0 && at[to - 1] & others == 0 && (self.slides || to == here) {
                        (to, next) = (to - 1, next - unit);
                        visit(next);
                    }
                    (to, next) = (here, state);
                    while to + 1 < at.len()
                        && at[to + 1] & others == 0
                        && (self.slides || to == here)
                    {
                        (to, next) = (to + 1, next + unit);
                        visit(next);
                    }
                }
            }
        }
    };
}

masks!(u64);
masks!(u128);

/// The length of a shortest path by `pathfinding::bfs`, on a board of up to 16 vehicles.
pub fn pathfinding(board: &Board, metric: Metric) -> Option<usize> {
    let (masks, start) = Masks::<u64>::new(board, metric);
    let successors = |&state: &u64| {
        let mut children = Vec::with_capacity(32);
        masks.successors(state, |child| children.push(child));
        children
    };
    let path = pathfinding::prelude::bfs(&start, successors, |&state| masks.is_goal(state))?;
    Some(path.len() - 1)
}

/// The same by a plain BFS on a `u128` hash set, for up to 32 vehicles. It tests a state as soon
/// as it is made, and its queue doubles as the list that parents point into.
pub fn hash_set(board: &Board, metric: Metric) -> Option<usize> {
    let (masks, start) = Masks::<u128>::new(board, metric);
    let (mut seen, mut states, mut parents) = (FxHashSet::from_iter([start]), vec![start], vec![0]);
    let (mut head, mut goal) = (0_u32, masks.is_goal(start).then_some(0));
    while goal.is_none() {
        masks.successors(*states.get(head as usize)?, |child| {
            if goal.is_none() && seen.insert(child) {
                goal = masks.is_goal(child).then_some(states.len() as u32);
                states.push(child);
                parents.push(head);
            }
        });
        head += 1;
    }
    Some(
        std::iter::successors(goal, |&node| (node > 0).then(|| parents[node as usize])).count() - 1,
    )
}
