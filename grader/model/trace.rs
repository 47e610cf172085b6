//! What a driver saw while it watched a program. It knows nothing of boards: the judge finds those.

use serde::{Deserialize, Serialize};

/// The calls of a program's own functions in one case.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub functions: Vec<Function>,
    /// Each distinct value once, so that two values are equal if their numbers are.
    pub values: Vec<Datum>,
    /// In the order in which they began.
    pub calls: Vec<Call>,
    /// Where the program had been for long, if the driver gave up waiting for its end.
    pub spinning: Option<Place>,
}

/// A line of a hand-in.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub function: Option<String>,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Function {
    /// Where it is defined.
    pub place: Place,
    /// How many lines of it have code, where the language tells.
    #[serde(default)]
    pub lines: u32,
    /// How many calls the trace had when this one's became too many to record, if they did.
    pub dropped_at: Option<usize>,
}

/// A copy of a value as it was at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Datum {
    Nothing,
    Truth(bool),
    Number(i64),
    Text(String),
    /// The items of a sequence, the pairs of a table, or an object's class and then its fields.
    Parts(Vec<usize>),
}

/// One call. Values, functions and calls are given by their places in the [`Trace`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    #[serde(rename = "f")]
    pub function: usize,
    /// The nearest recorded call that it was made in.
    #[serde(rename = "p")]
    pub parent: Option<usize>,
    /// If none is a container, they are followed by those that it uses from outside.
    #[serde(rename = "a")]
    pub arguments: Vec<usize>,
    /// The arguments when it had ended, if they had changed.
    #[serde(rename = "c", default, skip_serializing_if = "Vec::is_empty")]
    pub changed: Vec<usize>,
    /// What it returned, or all that it yielded.
    #[serde(rename = "r", default, skip_serializing_if = "Option::is_none")]
    pub result: Option<usize>,
    /// Whether it raised an error or was still going on.
    #[serde(rename = "u", default, skip_serializing_if = "std::ops::Not::not")]
    pub unfinished: bool,
    /// For each function that it called itself, how often the result was true.
    #[serde(rename = "y", default, skip_serializing_if = "Vec::is_empty")]
    pub yeses: Vec<(usize, usize)>,
}

impl Call {
    /// In a long function, a list that is put in a variable and then changed is recorded as a call
    /// that changes its argument. Its function is the line that set the variable.
    pub fn is_variable(&self) -> bool {
        self.result.is_none() && !self.unfinished
    }
}

impl Trace {
    /// Whether every number in it stands for something, and nothing contains itself.
    /// A hand-in can write to the driver's channel.
    pub fn is_sound(&self) -> bool {
        let is_value = |at: usize, datum: &Datum| match datum {
            Datum::Parts(parts) => parts.iter().all(|&part| part < at),
            _ => true,
        };
        let is_call = |at: usize, call: &Call| {
            let mut values = call.arguments.iter().chain(&call.changed).chain(&call.result);
            let mut functions = call.yeses.iter().map(|it| it.0).chain([call.function]);
            values.all(|&value| value < self.values.len())
                && functions.all(|function| function < self.functions.len())
                && call.parent.is_none_or(|parent| parent < at)
                && (call.changed.is_empty() || call.changed.len() == call.arguments.len())
        };
        self.values.iter().enumerate().all(|(at, datum)| is_value(at, datum))
            && self.calls.iter().enumerate().all(|(at, call)| is_call(at, call))
    }

    /// The parts of a value. A word or a number has none.
    pub fn parts(&self, value: usize) -> &[usize] {
        if let Datum::Parts(parts) = &self.values[value] { parts } else { &[] }
    }

    /// Whether a condition would take the value for true.
    pub fn is_true(&self, value: usize) -> bool {
        match &self.values[value] {
            Datum::Nothing | Datum::Truth(false) | Datum::Number(0) => false,
            Datum::Parts(parts) => !parts.is_empty(),
            _ => true,
        }
    }
}
