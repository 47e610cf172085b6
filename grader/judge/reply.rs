//! What an answer amounts to, before anything is compared.

use crate::model::{Departure, Exit, Flaw, PathFault, RawMove};

/// What one call amounts to.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    /// The call gave no answer, or none that can be read.
    Failed(Flaw),
    /// It says that there is no solution, in the words that are `shown`.
    NoSolution {
        shown: String,
        count: Option<i64>,
        is_empty_list: bool,
    },
    Path(Written),
}

/// A path as it was written, and what came with it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Written {
    pub moves: Vec<RawMove>,
    pub exit: Exit,
    /// The count, or of two the nodes created.
    pub count: Option<i64>,
    /// The second count.
    pub expanded: Option<i64>,
    /// How it departs from the shape that was asked for.
    pub departures: Vec<Departure>,
    /// Why the path cannot be followed beyond `moves`.
    pub broken: Option<PathFault>,
}

impl Reply {
    pub fn no_solution(shown: String) -> Self {
        Self::NoSolution { shown, count: None, is_empty_list: false }
    }

    pub fn take_empty_list_for_a_path(&mut self) {
        if let Self::NoSolution { count, is_empty_list: true, .. } = *self {
            *self = Self::Path(Written { exit: Exit::Missing, count, ..Written::default() });
        }
    }

    pub fn count(&self) -> Option<i64> {
        match self {
            Self::Path(Written { count, .. }) | Self::NoSolution { count, .. } => *count,
            Self::Failed(_) => None,
        }
    }

    pub fn written(&self) -> Option<&Written> {
        if let Self::Path(written) = self { Some(written) } else { None }
    }
}

impl Written {
    pub fn departing(mut self, how: Departure) -> Self {
        if !self.departures.contains(&how) {
            self.departures.push(how);
        }
        self
    }

    pub fn is_something(&self) -> bool {
        !self.moves.is_empty() || self.exit != Exit::Missing
    }
}

/// The start of a text that may be of any length.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(300) {
        Some((end, _)) => format!("{} ...", &text[..end]),
        None => text.into(),
    }
}
