//! A project of two modules. Both searches count expansions, and ids has no check for repeats.

mod lot;

use std::collections::{BTreeSet, VecDeque};

use lot::Lot;

fn breadth(start: Lot, expanded: &mut usize) -> Option<Vec<String>> {
    let mut closed = BTreeSet::new();
    let mut open = VecDeque::from([(start, Vec::new())]);
    loop {
        let (lot, path) = open.pop_front()?;
        if lot.is_clear() {
            return Some(path);
        }
        if closed.insert(lot.clone()) {
            *expanded += 1;
            for (step, next) in lot.steps() {
                open.push_back((next, path.iter().cloned().chain([step]).collect()));
            }
        }
    }
}

fn depth(lot: &Lot, left: u8, path: &mut Vec<String>, expanded: &mut usize) -> bool {
    if lot.is_clear() || left == 0 {
        return lot.is_clear();
    }
    *expanded += 1;
    lot.steps().into_iter().any(|(step, next)| {
        path.push(step);
        depth(&next, left - 1, path, expanded) || path.pop().is_none()
    })
}

fn main() {
    let mut args = std::env::args().skip(1);
    let start = Lot::read(&std::fs::read_to_string(args.next().unwrap()).unwrap());
    let (mut path, mut expanded) = (Vec::new(), 0);
    if args.next().unwrap() == "bfs" {
        path = breadth(start, &mut expanded).expect("no solution");
    } else {
        assert!((0..=100).any(|limit| depth(&start, limit, &mut path, &mut expanded)));
    }
    path.push("[\"exit\"]".into());
    print!("[[{}], {expanded}]", path.join(", "));
}
