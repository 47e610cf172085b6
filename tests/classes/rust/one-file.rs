//! A flat array of bytes for a board. Both searches count goal tests, and ids checks its path.

use std::collections::HashSet;

type Grid = [u8; 36];

fn successors(grid: &Grid) -> Vec<(String, Grid)> {
    let mut all = vec![];
    for from in (0..36).filter(|&i| grid[i] != 0) {
        let length = grid.iter().filter(|&&v| v == grid[from]).count() as i32;
        let (r, c) = (from as i32 / 6, from as i32 % 6);
        for (d, (dr, dc)) in [(-1, 0), (0, 1), (1, 0), (0, -1)].iter().enumerate() {
            let (tr, tc) = (r + dr * length, c + dc * length);
            if !(0..6).contains(&tr) || !(0..6).contains(&tc) {
                continue;
            }
            let (to, nose) = ((tr * 6 + tc) as usize, ((tr - dr) * 6 + tc - dc) as usize);
            if grid[to] == 0 && grid[nose] == grid[from] {
                let mut next = *grid;
                next.swap(from, to);
                all.push((format!("[[{r},{c}],{d}],"), next));
            }
        }
    }
    all
}

fn dls(trail: &mut Vec<Grid>, limit: usize, tests: &mut u32) -> Option<String> {
    let here = *trail.last().unwrap();
    *tests += 1;
    if here[17] == 1 {
        return Some(String::new());
    }
    for (text, next) in successors(&here) {
        if trail.len() <= limit && !trail.contains(&next) {
            trail.push(next);
            if let Some(rest) = dls(trail, limit, tests) {
                return Some(text + &rest);
            }
            trail.pop();
        }
    }
    None
}

fn bfs(start: Grid, tests: &mut u32) -> Option<String> {
    let mut nodes = vec![(String::new(), start)];
    let mut seen = HashSet::from([start]);
    while let Some((path, grid)) = nodes.get(*tests as usize).cloned() {
        *tests += 1;
        if grid[17] == 1 {
            return Some(path);
        }
        let fresh = successors(&grid).into_iter().filter(|(_, next)| seen.insert(*next));
        nodes.extend(fresh.map(|(text, next)| (path.clone() + &text, next)));
    }
    None
}

fn main() {
    let args: Vec<String> = std::env::args().collect();
    let text = std::fs::read_to_string(&args[1]).unwrap();
    let mut names = vec!["0", "g"];
    names.extend(text.split_whitespace());
    let mut start = [0; 36];
    for (cell, word) in start.iter_mut().zip(&names[4..]) {
        *cell = names.iter().position(|name| name == word).unwrap() as u8;
    }
    eprintln!("{start:?}");
    let mut tests = 0;
    let path = match args[2].as_str() {
        "bfs" => bfs(start, &mut tests),
        _ => (0..=args[3].parse().unwrap()).find_map(|n| dls(&mut vec![start], n, &mut tests)),
    };
    println!("found it\n[[{}[\"exit\"]],{tests}]\n", path.unwrap());
}
