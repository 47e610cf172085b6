use std::collections::BTreeMap;

/// The name in each cell that is not blank.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lot(BTreeMap<[i8; 2], String>);

impl Lot {
    pub fn read(text: &str) -> Self {
        let words = (0..).zip(text.split_whitespace().skip(2)).filter(|(_, word)| *word != "0");
        Self(words.map(|(i, word)| ([i / 6, i % 6], word.to_owned())).collect())
    }

    pub fn is_clear(&self) -> bool {
        self.0.get(&[2, 5]).is_some_and(|name| name == "g")
    }

    pub fn steps(&self) -> Vec<(String, Self)> {
        let mut steps = Vec::new();
        for (&cell, name) in &self.0 {
            for (way, [down, right]) in [[-1, 0], [0, 1], [1, 0], [0, -1]].into_iter().enumerate() {
                let along = |n: i8| [cell[0] + n * down, cell[1] + n * right];
                let own = |n: i8| self.0.get(&along(n)) == Some(name);
                let ahead = along(if own(2) { 3 } else { 2 });
                let free = ahead.iter().all(|n| (0..6).contains(n)) && !self.0.contains_key(&ahead);
                if own(1) && !own(-1) && free {
                    let mut next = self.clone();
                    next.0.remove(&cell);
                    next.0.insert(ahead, name.clone());
                    steps.push((format!("[{cell:?}, {way}]"), next));
                }
            }
        }
        steps
    }
}
