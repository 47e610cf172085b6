//! What every action of a game does, worked out once so that a search only looks it up.

use std::ops::Range;

use super::numbering::{Digit, Numbering};
use super::{Action, Metric};
use crate::bitboard::{Grid, Joints, Word};
use crate::board::{Board, Direction, Move, Vehicle};

// ANCHOR: effect
/// What one action does to a state.
#[derive(Clone, Debug)]
pub(super) struct Effect<W> {
    /// The farthest cell that the vehicle enters.
    pub enters: W,
    /// The joints that appear or vanish.
    pub toggles: Joints<W>,
    /// The change in the state's number. It wraps round to subtract.
    pub adds: u64,
    /// By direction, the freed cells of the actions that can reach something new after this one.
    pub worth_trying: [W; 4],
}
// ANCHOR_END: effect

/// The actions that begin with the same step, shortest first: that step, or each slide.
type Run = Range<u16>;

/// Steps are filed under `4 * freed cell + direction`.
#[derive(Clone, Debug)]
pub(super) struct Table<W> {
    effects: Vec<Effect<W>>,
    /// For each action, its first step and how many steps it has.
    slides: Vec<(Move, usize)>,
    /// The run of each step that only one vehicle can take. On a 6x6 board that is all of them.
    runs: Vec<Run>,
    /// For the other steps, the cells earlier in the lane, and a run for each number of joints
    /// there. Vehicles never pass each other, so that number tells which one is moving.
    shared: Vec<(W, Vec<Run>)>,
}

impl<W: Word> Table<W> {
    pub fn new(board: &Board, grid: &Grid<W>, numbering: &Numbering<W>, metric: Metric) -> Self {
        let steps = 4 * board.rows() * board.cols();
        let mut table = Self {
            effects: Vec::with_capacity(steps),
            slides: Vec::with_capacity(steps),
            runs: vec![0..0; steps],
            shared: Vec::new(),
        };
        let mut runs = Vec::with_capacity(steps);
        for (index, (vehicle, digit)) in board.vehicles().iter().zip(&numbering.digits).enumerate()
        {
            let mates = board.vehicles()[..index].iter().filter(|mate| mate.shares_lane(vehicle));
            let earlier: usize = mates.map(|mate| mate.length - 1).sum();
            let forward = vehicle.axis.forward();
            for from in digit.offsets.clone().map(|offset| vehicle.at(offset)) {
                for (direction, own) in [(forward, 0), (forward.opposite(), vehicle.length - 1)] {
                    let run = table.add_run(grid, metric, digit, &from, direction);
                    runs.extend((!run.is_empty()).then_some((run, earlier + own)));
                }
            }
        }
        table.file(grid, runs);
        table.find_worth_trying(grid, metric, steps / 4);
        table
    }

    /// The actions that begin by freeing the cell `freed` in the direction with this number.
    #[inline(always)]
    pub fn run(&self, joints: Joints<W>, freed: u32, direction: usize) -> Run {
        let step = 4 * freed as usize + direction;
        if !self.runs[step].is_empty() {
            return self.runs[step].clone();
        }
        let (earlier, runs) = &self.shared[step];
        let joints = if direction % 2 == 1 { joints.across } else { joints.down };
        runs[(joints & *earlier).count() as usize].clone()
    }

    #[inline(always)]
    pub fn effect(&self, action: Action) -> &Effect<W> {
        &self.effects[usize::from(action.0)]
    }

    pub fn slide(&self, action: Action) -> (Move, usize) {
        self.slides[usize::from(action.0)]
    }

    fn add_run(
        &mut self,
        grid: &Grid<W>,
        metric: Metric,
        digit: &Digit<W>,
        from: &Vehicle,
        direction: Direction,
    ) -> Run {
        let (first, freed) = (self.effects.len() as u16, from.tail(direction));
        let sign = if direction == from.axis.forward() { 1 } else { -1 };
        let farthest = if metric == Metric::Steps { 1 } else { digit.offsets.len() };
        let mut enters = grid.set([from.tail(direction.opposite())]);
        for distance in 1..=farthest {
            let to = from.offset().wrapping_add_signed(sign * distance as isize);
            if !digit.offsets.contains(&to) {
                break;
            }
            enters = grid.shift(enters, direction);
            self.effects.push(Effect {
                enters,
                toggles: digit.joints(from.offset()) ^ digit.joints(to),
                adds: digit.value(to).wrapping_sub(digit.value(from.offset())),
                worth_trying: [W::ZERO; 4],
            });
            self.slides.push((Move { freed, direction }, distance));
        }
        first..self.effects.len() as u16
    }

    /// Files each run, which comes with the number of joints before its freed cell.
    fn file(&mut self, grid: &Grid<W>, runs: Vec<(Run, usize)>) {
        let first_step = |run: &Run| self.slides[usize::from(run.start)].0;
        let place = |step: Move| 4 * grid.index(step.freed) as usize + step.direction as usize;
        let mut takers = vec![0_u8; self.runs.len()];
        runs.iter().for_each(|(run, _)| takers[place(first_step(run))] += 1);
        for (run, joints_before) in runs {
            let step = first_step(&run);
            if takers[place(step)] == 1 {
                self.runs[place(step)] = run;
                continue;
            }
            self.shared.resize(self.runs.len(), Default::default());
            let (earlier, runs) = &mut self.shared[place(step)];
            let axis = step.direction.axis();
            let (lane, along) = axis.locate(step.freed);
            *earlier = grid.set((0..along).map(|offset| axis.cell(lane, offset)));
            runs.resize(joints_before, 0..0);
            runs.push(run);
        }
    }

    /// Two actions that keep out of each other's way reach the same state in either order, and a
    /// search that takes actions in order has tried the one with the earlier freed cell first.
    fn find_worth_trying(&mut self, grid: &Grid<W>, metric: Metric, cells: usize) {
        // For each cell, and by direction, the freed cells of the actions that enter it.
        let mut entering = vec![[W::ZERO; 4]; cells];
        for (effect, (step, _)) in self.effects.iter().zip(&self.slides) {
            let freed = &mut entering[effect.enters.first() as usize][step.direction as usize];
            *freed = *freed | grid.set([step.freed]);
        }
        // ANCHOR: worth_trying
        for (effect, &(step, distance)) in self.effects.iter_mut().zip(&self.slides) {
            let (on, back) = (step.direction as usize, step.direction.opposite() as usize);
            let mut tail = grid.set([step.freed]);
            // Actions that are later in the order,
            let mut worth = [!(tail - W::ONE); 4];
            for _ in 0..distance {
                // and earlier ones that need a cell which this one left or crossed,
                let needing = entering[tail.first() as usize];
                worth = std::array::from_fn(|way| worth[way] | needing[way]);
                tail = grid.shift(tail, step.direction);
            }
            // but never going back. Going on is a new step, but it is not a new slide.
            worth[back] = worth[back] & !effect.enters;
            worth[on] = if metric == Metric::Steps { worth[on] | tail } else { worth[on] & !tail };
            effect.worth_trying = worth;
        }
        // ANCHOR_END: worth_trying
    }
}
