//! What a board that no legal move gives was meant to be.

use std::collections::BTreeSet;

use rush_hour::Move;

use crate::judge::notation::as_move;
use crate::judge::sight::{Edge, Picture, Run, Spot, pair, spot};
use crate::model::Datum;

/// A wrong child of a legal board.
pub struct Botch<'r, 'a> {
    run: &'r Run<'a>,
    edge: Edge,
    filled: BTreeSet<Spot>,
    cleared: BTreeSet<Spot>,
}

impl<'r, 'a> Botch<'r, 'a> {
    pub fn new(run: &'r Run<'a>, edge: Edge) -> Self {
        let spots = |id| run.picture(id).shapes().flatten().copied().collect::<BTreeSet<_>>();
        let (before, after) = (spots(edge.from), spots(edge.to));
        Self { run, edge, filled: &after - &before, cleared: &before - &after }
    }

    /// The legal move that it is a failed attempt at, and its right result: the one whose cells
    /// alone have changed, or else the one that the maker was given, if moves `can_be_trusted`.
    pub fn meant(&self, can_be_trusted: bool) -> Option<(Move, Picture)> {
        let told = self.numbers().try_into().ok().and_then(as_move).filter(|_| can_be_trusted);
        let legal = || self.run.children(self.edge.from).into_iter().map(|it| (it.0, it.1));
        let near = legal().find(|it| self.is_near(it.0) == Some(true));
        near.or_else(|| legal().find(|it| Some(it.0) == told))
    }

    fn is_near(&self, step: Move) -> Option<bool> {
        let Self { filled, cleared, .. } = self;
        let vehicle = self.run.board(self.edge.from)?.vehicle_at(step.freed)?;
        let entered = spot(step.freed.toward(step.direction, vehicle.length)?);
        let is_within = filled.iter().all(|&it| it == entered)
            && cleared.iter().all(|&it| vehicle.cells().any(|cell| spot(cell) == it));
        let has_left = cleared.contains(&spot(step.freed)) && cleared.len() < vehicle.length;
        Some(is_within && (!filled.is_empty() || has_left))
    }

    /// Whether the maker was handed the very cells that it changed, so that the fault is not its.
    pub fn is_as_told(&self) -> bool {
        let (changed, cols) = (&self.filled | &self.cleared, self.run.probe.board.cols() as i64);
        let cells = self.details().into_iter().filter_map(|it| pair(self.run.trace, it));
        let indexes = self.numbers().into_iter().map(|it| (it / cols, it % cols));
        changed.len() > 1 && [cells.collect(), indexes.collect()].contains(&changed)
    }

    /// The values that the maker was given besides its board, taken apart twice.
    fn details(&self) -> Vec<usize> {
        let trace = self.run.trace;
        let parts = |value| match trace.parts(value) {
            parts @ [_, ..] if pair(trace, value).is_none() => parts.to_vec(),
            _ => vec![value],
        };
        let arguments = self.run.steps[self.edge.step].call.arguments.iter().copied();
        arguments.filter(|&it| !self.run.holds_board(it)).flat_map(parts).flat_map(parts).collect()
    }

    fn numbers(&self) -> Vec<i64> {
        let trace = self.run.trace;
        let numbers = |value: usize| match (&trace.values[value], pair(trace, value)) {
            (&Datum::Number(number), _) => vec![number],
            (_, pair) => pair.map(|(row, col)| vec![row, col]).unwrap_or_default(),
        };
        self.details().into_iter().flat_map(numbers).collect()
    }
}
