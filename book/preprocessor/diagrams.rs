//! Still pictures that only the book needs, each made for one idea.
//!
//! | Directive | Becomes |
//! |---|---|
//! | `sketches LETTERS...` | Grids that may be illegal, each above the library's verdict. |
//! | `bits PUZZLE SET...` | Sets of cells as a bitboard holds them. |
//! | `layers PUZZLE` | The nodes that breadth-first search creates, by depth. |
//! | `placements PUZZLE` | Every way to place a board's two vehicles in their lanes. |
//! | `shortcut PUZZLE` | The first way to a state, and the shorter way that a visited set refuses. |

use anyhow::{Context, Result, bail};
use rush_hour::bitboard::{Grid, Word};
use rush_hour::search::{Limits, Node, Observer, bfs};
use rush_hour::{Axis, Board, Direction, Game, Metric, Move, Vehicle, view};

use crate::figures::{gallery, plain};
use crate::searches::{puzzle, run, with_a_visited_set};

/// A grid of labelled cells. Those that are `true` are filled in.
fn grid(cols: usize, cells: impl Iterator<Item = (char, bool)>) -> String {
    let cell = |(label, filled)| {
        if filled { format!("<b>{label}</b>") } else { format!("<i>{label}</i>") }
    };
    let cells: String = cells.map(cell).collect();
    format!("<div class=\"cells\" style=\"--cols: {cols}\">{cells}</div>")
}

pub fn sketches(args: &str) -> String {
    let sketch = |letters: &str| {
        let cols = letters.find('|').unwrap_or(letters.len());
        let cells = letters.chars().filter(|&letter| letter != '|');
        let verdict = match puzzle(letters) {
            Ok(_) => "<strong>Legal.</strong>".to_owned(),
            Err(fault) => format!("<strong>Illegal:</strong> {fault}."),
        };
        (grid(cols, cells.map(|letter| (letter, letter != '.'))), verdict)
    };
    gallery("medium", args.split_whitespace().map(sketch))
}

pub fn bits(args: &str) -> Result<String> {
    let (name, sets) = args.split_once(' ').context("write it as `PUZZLE SET...`")?;
    let board = puzzle(name)?;
    let rules = Grid::<u64>::new(&board);
    let joints = rules.joints(&board);
    let across = rules.covered(joints, Axis::Across);
    let picture = |name: &str| {
        let (set, caption) = match name {
            "board" => return Ok((plain(&board), "the board".to_owned())),
            "across" => (joints.across, "joints across"),
            "down" => (joints.down, "joints down"),
            "covered" => (across, "covered by a vehicle that lies across"),
            "beside" => (rules.shift(across, Direction::Left), "the same, shifted left"),
            "blanks" => (rules.blanks(joints), "the blanks"),
            "right" => (rules.operator(joints, Direction::Right), "in both: move-right applies"),
            _ => bail!("there is no set called {name}"),
        };
        let bits = board.cells().map(|cell| set.has(rules.index(cell)));
        Ok((grid(board.cols(), bits.map(|bit| (if bit { '1' } else { '0' }, bit))), caption.into()))
    };
    Ok(gallery("medium", sets.split(' ').map(picture).collect::<Result<Vec<_>>>()?))
}

/// The nodes that a search created, and those that it checked.
struct Log<S, A> {
    created: Vec<Node<S, A>>,
    checked: Vec<Node<S, A>>,
}

impl<S: Copy, A: Copy> Observer<S, A> for Log<S, A> {
    fn created(&mut self, node: &Node<S, A>) {
        self.created.push(*node);
    }

    fn checked(&mut self, node: &Node<S, A>) {
        self.checked.push(*node);
    }
}

pub fn layers(name: &str) -> Result<String> {
    let game = Game::<u64>::new(&puzzle(name)?, Metric::Steps);
    let mut log = Log { created: Vec::new(), checked: Vec::new() };
    bfs(&game, Limits::default(), &mut log);
    let nodes: Vec<_> = (1..).zip(&log.created).collect();
    let layers = nodes.chunk_by(|a, b| a.1.depth == b.1.depth).map(|layer| {
        let pictures = layer.iter().map(|&(place, node): &(usize, _)| {
            let fate = match place.cmp(&log.checked.len()) {
                std::cmp::Ordering::Less => "expanded",
                std::cmp::Ordering::Equal => "<strong>goal</strong>",
                std::cmp::Ordering::Greater => "waiting",
            };
            (plain(&game.board(&node.state)), format!("{place}. {fate}"))
        });
        format!(
            "<div class=\"source\">depth {}</div>{}",
            layer[0].1.depth,
            gallery("small", pictures)
        )
    });
    Ok(layers.collect())
}

pub fn placements(name: &str) -> Result<String> {
    let board = puzzle(name)?;
    let [first, second] = board.vehicles() else { bail!("it must have two vehicles") };
    let places = |vehicle: &Vehicle| -> Vec<Vehicle> {
        let at = |offset| Vehicle {
            first: vehicle.axis.cell(vehicle.lane(), offset),
            ..vehicle.clone()
        };
        (0..=board.lane_length(vehicle.axis) - vehicle.length).map(at).collect()
    };
    let goal = board.goal().map(|car| &*car.name);
    let mut cells = String::new();
    for second in places(second) {
        for first in places(first) {
            let vehicles = vec![first, second.clone()];
            cells += &match Board::new(board.rows(), board.cols(), vehicles, Vec::new(), goal) {
                Ok(placed) => plain(&placed),
                Err(_) => "<div class=\"crash\">overlap</div>".to_owned(),
            };
        }
    }
    let cols = places(first).len();
    Ok(format!("<div class=\"placements\" style=\"--cols: {cols}\">{cells}</div>"))
}

pub fn shortcut(name: &str) -> Result<String> {
    let board = puzzle(name)?;
    let shortest = run(&board, "bfs")?.path.context("it has no solution")?;
    let game = Game::<u64>::new(&board, Metric::Steps);
    let mut log = Log { created: Vec::new(), checked: Vec::new() };
    with_a_visited_set(&game, shortest.len() as u32, &mut log);
    let mut way: Vec<Move> = Vec::new();
    let mut ways = Vec::new();
    for node in &log.checked {
        way.truncate((node.depth as usize).saturating_sub(1));
        way.extend(node.action.map(|action| game.first_step(action)));
        ways.push((game.board(&node.state), way.clone()));
    }
    for short in (1..=shortest.len()).map(|steps| &shortest[..steps]) {
        let state = board.replay(short)?;
        if let Some((_, long)) = ways.iter().find(|(s, way)| *s == state && way.len() > short.len())
        {
            return Ok(view::paths(&board, [("Taken first", long), ("Refused later", short)]));
        }
    }
    bail!("a visited set does no harm to this puzzle's shortest path")
}
