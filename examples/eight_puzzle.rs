//! A second problem for the same searches: slide eight tiles into order on a 3x3 tray.

use rush_hour::search::{Limits, Outcome, Problem, Repeats, astar, bfs, idastar, ids};

// ANCHOR: problem
/// The tiles in reading order, with 0 for the blank.
type Tiles = [u8; 9];

struct EightPuzzle {
    start: Tiles,
}

impl Problem for EightPuzzle {
    type State = Tiles;
    /// The way that the blank goes.
    type Action = char;

    fn start(&self) -> Tiles {
        self.start
    }

    fn is_goal(&self, tiles: &Tiles) -> bool {
        *tiles == [0, 1, 2, 3, 4, 5, 6, 7, 8]
    }

    // ANCHOR_END: problem
    // ANCHOR: successors
    fn successors(&self, tiles: &Tiles, mut visit: impl FnMut(char, Tiles)) {
        let blank = tiles.iter().position(|&tile| tile == 0).expect("one tile is the blank");
        let (row, col) = (blank / 3, blank % 3);
        let ways = [('U', row > 0, -3), ('R', col < 2, 1), ('D', row < 2, 3), ('L', col > 0, -1)];
        for (way, has_room, change) in ways {
            if has_room {
                let mut next = *tiles;
                next.swap(blank, blank.wrapping_add_signed(change));
                visit(way, next);
            }
        }
    }
    // ANCHOR_END: successors
}

// ANCHOR: estimate
/// How many rows and columns the tiles are from home. A move brings one tile one closer at best.
fn distance_from_home(tiles: &Tiles) -> u32 {
    let away = |(place, &tile): (u8, &u8)| match tile {
        0 => 0,
        _ => (place / 3).abs_diff(tile / 3) + (place % 3).abs_diff(tile % 3),
    };
    (0..).zip(tiles).map(away).map(u32::from).sum()
}
// ANCHOR_END: estimate

// ANCHOR: main
fn four_searches(puzzle: &EightPuzzle) -> [(&'static str, Outcome<char>); 4] {
    let limits = Limits::default();
    [
        ("bfs", bfs(puzzle, limits, &mut ())),
        ("ids", ids(puzzle, Repeats::All, limits, &mut ())),
        ("astar", astar(puzzle, distance_from_home, limits, &mut ())),
        ("idastar", idastar(puzzle, distance_from_home, Repeats::All, limits, &mut ())),
    ]
}

fn main() {
    for (name, outcome) in four_searches(&EightPuzzle { start: [7, 2, 4, 5, 0, 6, 8, 3, 1] }) {
        let path: String = outcome.path().unwrap_or_default().iter().collect();
        println!("{name:8}{:3} moves{:8} checked  {path}", path.len(), outcome.counts.checked);
    }
}
// ANCHOR_END: main

#[cfg(test)]
mod tests {
    use rush_hour::search::Status;

    use super::*;

    #[test]
    fn every_search_solves_the_textbook_position_in_26_moves() {
        for (name, outcome) in four_searches(&EightPuzzle { start: [7, 2, 4, 5, 0, 6, 8, 3, 1] }) {
            assert_eq!(outcome.path().map(<[_]>::len), Some(26), "{name}");
        }
    }

    #[test]
    fn swapping_two_tiles_leaves_half_of_all_arrangements_and_no_goal() {
        let puzzle = EightPuzzle { start: [0, 2, 1, 3, 4, 5, 6, 7, 8] };
        let outcome = bfs(&puzzle, Limits::default(), &mut ());
        assert_eq!((outcome.status, outcome.counts.checked), (Status::Unsolvable, 362_880 / 2));
    }
}
