//! What every action of a game does, worked out once so that a search only looks it up.

use std::ops::Range;

use super::{Action, Metric};
use crate::bitboard::{Grid, Joints, Word};
use crate::board::{Axis, Board, Cell, Direction, Move, Vehicle};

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
    /// The freed cells of the actions that reach nothing new when they come straight after this.
    pub rules_out: W,
}
// ANCHOR_END: effect

#[derive(Clone, Debug)]
pub(super) struct Table<W> {
    effects: Vec<Effect<W>>,
    /// For each action, its first step and how many steps it has.
    slides: Vec<(Move, usize)>,
    /// The actions that begin with the same step, shortest first. See [`Table::slot`].
    runs: Vec<Range<u16>>,
    /// For each cell and axis, the cells before it in its lane.
    before: Vec<[W; 2]>,
    /// The start's number.
    pub start: u64,
    /// How many numbers there are, unless that passes 64 bits and states may share one.
    pub numbers: Option<u64>,
    /// Cells to look at, and the joints that a solved state has there.
    pub goal: (W, W),
}

impl<W: Word> Table<W> {
    pub fn new(board: &Board, grid: &Grid<W>, metric: Metric) -> Self {
        let mut table = Self {
            effects: Vec::new(),
            slides: Vec::new(),
            runs: vec![0..0; 4 * board.rows() * board.cols() * board.rows().max(board.cols())],
            before: board.cells().map(|cell| lanes_before(grid, cell)).collect(),
            start: 0,
            numbers: Some(1),
            goal: goal(board, grid),
        };
        // ANCHOR: number
        // A state's number has a digit for each vehicle, and each digit has a base of its own.
        let mut place_value = 1_u64;
        for vehicle in board.vehicles() {
            let offsets = offsets(board, vehicle);
            let (digit, base) = ((vehicle.offset() - offsets.start) as u64, offsets.len() as u64);
            table.add_actions(board, grid, metric, vehicle, place_value);
            table.start = table.start.wrapping_add(place_value.wrapping_mul(digit));
            table.numbers = table.numbers.and_then(|numbers| numbers.checked_mul(base));
            // Past 64 bits the number is only a hash, and an odd factor loses none of its bits.
            place_value = table.numbers.unwrap_or(place_value.wrapping_mul(0x9E37_79B9) | 1);
        }
        // ANCHOR_END: number
        table
    }

    /// The actions whose first step frees the cell `freed`, shortest first.
    #[inline]
    pub fn run(
        &self,
        joints: Joints<W>,
        freed: u32,
        direction: Direction,
    ) -> impl Iterator<Item = (Action, &Effect<W>)> {
        let run = self.runs[self.slot(joints, freed, direction)].clone();
        run.map(|index| (Action(index), &self.effects[usize::from(index)]))
    }

    #[inline]
    pub fn effect(&self, action: Action) -> &Effect<W> {
        &self.effects[usize::from(action.0)]
    }

    pub fn slide(&self, action: Action) -> (Move, usize) {
        self.slides[usize::from(action.0)]
    }

    /// Where a step's run is kept. Vehicles never pass each other, so the number of joints
    /// before the freed cell tells which of its lane's vehicles is moving.
    #[inline]
    fn slot(&self, joints: Joints<W>, freed: u32, direction: Direction) -> usize {
        let axis = direction.axis();
        let earlier = joints.along(axis) & self.before[freed as usize][axis as usize];
        (earlier.count() as usize * self.before.len() + freed as usize) * 4 + direction as usize
    }

    fn add_actions(
        &mut self,
        board: &Board,
        grid: &Grid<W>,
        metric: Metric,
        vehicle: &Vehicle,
        place_value: u64,
    ) {
        let (axis, offsets) = (vehicle.axis, offsets(board, vehicle));
        let at = |offset| Vehicle { first: axis.cell(vehicle.lane(), offset), ..vehicle.clone() };
        // Those ahead of it in the lane, packed at its start. Only the number of joints matters.
        let earlier = lane_mates(board, vehicle).take_while(|mate| *mate != vehicle);
        let earlier: usize = earlier.map(|mate| mate.length - 1).sum();
        for from in offsets.clone().map(at) {
            for direction in [axis.forward(), axis.forward().opposite()] {
                let freed = from.tail(direction);
                let forward = direction == axis.forward();
                let room = if forward {
                    offsets.end - 1 - from.offset()
                } else {
                    from.offset() - offsets.start
                };
                let farthest = if metric == Metric::Steps { room.min(1) } else { room };
                let first = self.effects.len() as u16;
                let mut rules_out = W::bit(grid.index(freed)) - W::ONE;
                for distance in 1..=farthest {
                    let to = at(if forward {
                        from.offset() + distance
                    } else {
                        from.offset() - distance
                    });
                    let left = freed.toward(direction, distance - 1).expect("it is in the lane");
                    let head = W::bit(grid.index(to.tail(direction.opposite())));
                    rules_out = rules_out & !cross(board, grid, left);
                    let same_vehicle =
                        if metric == Metric::Steps { head } else { grid.set(to.cells()) };
                    let change = (to.offset() as u64).wrapping_sub(from.offset() as u64);
                    self.effects.push(Effect {
                        enters: head,
                        toggles: grid.joints_of(&from) ^ grid.joints_of(&to),
                        adds: change.wrapping_mul(place_value),
                        rules_out: rules_out | same_vehicle,
                    });
                    self.slides.push((Move { freed, direction }, distance));
                }
                let joints_before = earlier + if forward { 0 } else { vehicle.length - 1 };
                let slot = (joints_before * self.before.len() + grid.index(freed) as usize) * 4;
                self.runs[slot + direction as usize] = first..self.effects.len() as u16;
            }
        }
    }
}

/// The vehicles that lie along the same lane as `vehicle`, itself included, in order.
fn lane_mates<'a>(board: &'a Board, vehicle: &'a Vehicle) -> impl Iterator<Item = &'a Vehicle> {
    let vehicles = board.vehicles().iter();
    vehicles.filter(|mate| mate.axis == vehicle.axis && mate.lane() == vehicle.lane())
}

/// The offsets that the lane's ends, its walls and its other vehicles leave to `vehicle`.
fn offsets(board: &Board, vehicle: &Vehicle) -> Range<usize> {
    let (mut start, mut end) = (0, board.lane_length(vehicle.axis));
    for (lane, along) in board.walls().iter().map(|&wall| vehicle.axis.locate(wall)) {
        if lane == vehicle.lane() && along < vehicle.offset() {
            start = start.max(along + 1);
        } else if lane == vehicle.lane() {
            end = end.min(along);
        }
    }
    let between_walls = start..end;
    for mate in lane_mates(board, vehicle).filter(|mate| between_walls.contains(&mate.offset())) {
        if mate.offset() < vehicle.offset() {
            start += mate.length;
        } else {
            end -= mate.length;
        }
    }
    start..end + 1
}

fn lanes_before<W: Word>(grid: &Grid<W>, cell: Cell) -> [W; 2] {
    [Axis::Across, Axis::Down].map(|axis| {
        let (lane, along) = axis.locate(cell);
        grid.set((0..along).map(|offset| axis.cell(lane, offset)))
    })
}

/// The row and the column through `cell`.
fn cross<W: Word>(board: &Board, grid: &Grid<W>, cell: Cell) -> W {
    let row = (0..board.cols()).map(|col| Cell::new(cell.row, col));
    let col = (0..board.rows()).map(|row| Cell::new(row, cell.col));
    grid.set(row.chain(col))
}

/// The goal car touches the edge when the last joint of its row is there, provided that no other
/// vehicle lies along the row ahead of it. If one does, no joints will do.
fn goal<W: Word>(board: &Board, grid: &Grid<W>) -> (W, W) {
    match board.goal() {
        Some(car) if offsets(board, car).end + car.length == board.cols() + 1 => {
            let joint = W::bit(grid.index(Cell::new(car.first.row, board.cols() - 2)));
            (joint, joint)
        }
        _ => (W::ZERO, W::ONE),
    }
}
