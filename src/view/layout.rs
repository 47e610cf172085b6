//! Where each state goes in a picture of the state graph.
//!
//! A state's row is its distance from the start, so every move joins two neighbouring rows and
//! a breadth-first search sweeps down the picture. Within a row, each state is drawn toward the
//! middle of its neighbours, which untangles most of the edges.

use serde::Serialize;

use super::space::Space;

/// The size of the picture is in units of about a third of a pixel, so whole numbers will do.
const WIDTH: f64 = 1000.0;
const MARGIN: f64 = 64.0;
const LARGEST_DOT: f64 = 66.0;
/// Only a dot this large has room for a number.
const NUMBERED_DOT: f64 = 50.0;
const SWEEPS: usize = 24;

#[derive(Clone, Serialize)]
pub struct Layout {
    pub points: Vec<(i32, i32)>,
    /// The middle of each row.
    pub rows: Vec<i32>,
    /// From one row to the next.
    pub pitch: i32,
    pub width: i32,
    pub height: i32,
    /// A dot's diameter.
    pub dot: i32,
    pub numbered: bool,
}

impl Layout {
    pub fn of(space: &Space) -> Self {
        let states: Vec<_> = (0..space.depths.len()).collect();
        let same_depth = |&a: &usize, &b: &usize| space.depths[a] == space.depths[b];
        let mut rows: Vec<_> = states.chunk_by(same_depth).map(<[_]>::to_vec).collect();
        let widest = rows.iter().map(Vec::len).fold(1, usize::max) as f64;
        let room = WIDTH - MARGIN - 8.0;

        let roomy = (0.88 * room / widest).min(LARGEST_DOT);
        let numbered = roomy >= NUMBERED_DOT && rows.len() <= 24;
        let pitch = (1500.0 / rows.len() as f64).clamp(if numbered { 84.0 } else { 18.0 }, 110.0);
        // A crowded row is folded into a zigzag of several lines, which lets its dots be larger.
        let folded = 0.85 * (room * pitch * 0.6 / widest).sqrt();
        let dot =
            if numbered { roomy } else { folded.max(roomy).min(pitch * 0.5).clamp(7.0, 30.0) };

        let gap =
            |row: &[usize]| (room / row.len() as f64).min(dot * if numbered { 2.4 } else { 1.7 });
        let xs = untangle(space, &mut rows, gap);
        let middle = |depth: usize| pitch * (depth as f64 + 0.5);
        let mut points = vec![(0, 0); states.len()];
        for (depth, row) in rows.iter().enumerate() {
            let lines = (dot * 1.1 / gap(row)).ceil();
            for (place, &state) in row.iter().enumerate() {
                let line = place as f64 % lines - (lines - 1.0) / 2.0;
                let y = middle(depth) + line * dot.min(pitch * 0.7 / lines);
                points[state] = ((MARGIN + room / 2.0 + xs[state]) as i32, y as i32);
            }
        }
        Self {
            points,
            rows: (0..rows.len()).map(|depth| middle(depth) as i32).collect(),
            pitch: pitch as i32,
            width: WIDTH as i32,
            height: (pitch * rows.len() as f64) as i32,
            dot: dot as i32,
            numbered,
        }
    }
}

/// Sorts the rows, down the picture and up again, and gives each state's distance from the centre.
fn untangle(space: &Space, rows: &mut [Vec<usize>], gap: impl Fn(&[usize]) -> f64) -> Vec<f64> {
    let mut xs = vec![0.0; space.depths.len()];
    let spread = |row: &[usize], xs: &mut [f64]| {
        for (place, &state) in row.iter().enumerate() {
            xs[state] = (place as f64 - (row.len() - 1) as f64 / 2.0) * gap(row);
        }
    };
    rows.iter().for_each(|row| spread(row, &mut xs));
    let order: Vec<_> = (0..rows.len()).chain((0..rows.len()).rev()).collect();
    for &depth in order.iter().cycle().take(SWEEPS * order.len()) {
        let pull = |&state: &usize| {
            let next = &space.next[state];
            (1000.0 * next.iter().map(|&other| xs[other]).sum::<f64>() / next.len() as f64) as i64
        };
        rows[depth].sort_by_cached_key(pull);
        spread(&rows[depth], &mut xs);
    }
    xs
}
