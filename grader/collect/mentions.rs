//! Which other files a program's source speaks of.

use std::collections::HashSet;

use rush_hour::formats::decode;

/// The words of some source code, in lower case. A word may hold `-`, `_` and `.`, as the name
/// of a file does.
#[derive(Default)]
pub struct Mentions(HashSet<String>);

impl Mentions {
    pub fn add(&mut self, source: &[u8]) {
        let text = decode(source).to_lowercase();
        for word in text.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)) {
            for word in word.split('.').chain([word]) {
                if !word.is_empty() && !self.0.contains(word) {
                    self.0.insert(word.into());
                }
            }
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains(&word.to_lowercase())
    }
}
