//! A board as a program has it, which need not be one that the rules allow.

use std::hash::{Hash, Hasher};

use rush_hour::{Axis, Board, Cell, Vehicle};

use crate::model::Grid;

/// A row and a column, on the board or off it.
pub type Spot = (i64, i64);

/// All the cells that have one name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub spots: Vec<Spot>,
    pub name: String,
}

/// Two pictures are equal if their pieces lie alike, whatever they are called.
#[derive(Clone, Debug)]
pub struct Picture {
    size: (usize, usize),
    pub pieces: Vec<Piece>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.shapes().eq(other.shapes())
    }
}

impl Eq for Picture {}

impl Hash for Picture {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shapes().for_each(|spots| spots.hash(state));
    }
}

pub fn spot(cell: Cell) -> Spot {
    (cell.row as i64, cell.col as i64)
}

impl Picture {
    pub fn new(size: (usize, usize), mut pieces: Vec<Piece>) -> Self {
        pieces.iter_mut().for_each(|piece| piece.spots.sort_unstable());
        pieces.sort();
        Self { size, pieces }
    }

    pub fn of(board: &Board) -> Self {
        let piece = |it: &Vehicle| Piece {
            spots: it.cells().map(spot).collect(),
            name: it.name.to_string(),
        };
        Self::new((board.rows(), board.cols()), board.vehicles().iter().map(piece).collect())
    }

    pub fn shapes(&self) -> impl Iterator<Item = &Vec<Spot>> {
        self.pieces.iter().map(|piece| &piece.spots)
    }

    /// The board that it shows, if the vehicles of `start` could stand like this.
    pub fn board(&self, start: &Board) -> Option<Board> {
        let mut vehicles: Vec<_> = self.pieces.iter().map(Piece::vehicle).collect::<Option<_>>()?;
        vehicles.sort_by_key(|it| (it.axis, it.lane(), it.offset()));
        let build = |it: &Vehicle| (it.axis, it.lane(), it.length);
        if self.size != (start.rows(), start.cols())
            || !vehicles.iter().map(build).eq(start.vehicles().iter().map(build))
        {
            return None;
        }
        vehicles.iter_mut().zip(start.vehicles()).for_each(|(it, of)| it.name = of.name.clone());
        Board::new(self.size.0, self.size.1, vehicles, Vec::new(), Some(&start.goal()?.name)).ok()
    }

    pub fn transposed(&self) -> Self {
        let flipped = |Piece { spots, name }: &Piece| Piece {
            spots: spots.iter().map(|&(row, col)| (col, row)).collect(),
            name: name.clone(),
        };
        Self::new((self.size.1, self.size.0), self.pieces.iter().map(flipped).collect())
    }

    /// With each piece called as the one of `model` that it overlaps most.
    pub fn named_like(&self, model: &Self) -> Self {
        let renamed = |Piece { spots, name }: &Piece| {
            let overlap = |it: &&Piece| it.spots.iter().filter(|at| spots.contains(at)).count();
            let same = model.pieces.iter().find(|it| it.spots == *spots);
            let moved = model.pieces.iter().filter(|it| !self.shapes().any(|of| *of == it.spots));
            let like = same.or(moved.filter(|it| overlap(it) > 0).max_by_key(overlap));
            Piece { spots: spots.clone(), name: like.map_or(name, |it| &it.name).clone() }
        };
        Self { size: self.size, pieces: self.pieces.iter().map(renamed).collect() }
    }

    /// What of it lies on the board.
    pub fn grid(&self) -> Grid {
        let name = |at| self.pieces.iter().find(|it| it.spots.contains(&at)).map(|it| &it.name);
        let row =
            |row| (0..self.size.1).map(|col| name(spot(Cell::new(row, col))).cloned()).collect();
        (0..self.size.0).map(row).collect()
    }
}

impl Piece {
    fn vehicle(&self) -> Option<Vehicle> {
        let [(row, col), (next_row, _), ..] = self.spots[..] else { return None };
        let vehicle = Vehicle {
            name: "".into(),
            first: Cell::new(u8::try_from(row).ok()?.into(), u8::try_from(col).ok()?.into()),
            axis: if row == next_row { Axis::Across } else { Axis::Down },
            length: self.spots.len(),
        };
        vehicle.cells().map(spot).eq(self.spots.iter().copied()).then_some(vehicle)
    }
}
