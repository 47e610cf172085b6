//! A finding before it has a cost: what was shown, and the flaws that follow from it.

use std::collections::BTreeSet;

use crate::judge::attempt::Attempt;
use crate::judge::marks::is_form;
use crate::judge::search::SearchResults;
use crate::judge::sight::{Id, Run};
use crate::model::{Area, Caption, Charge, Exhibit, Finding, Flaw, Mistake, Place, Task};

/// One flaw of one attempt of one search.
pub type FlawId = (Task, usize, usize);

pub struct Lead {
    pub finding: Finding,
    pub flaws: BTreeSet<FlawId>,
}

impl Finding {
    pub fn new(mistake: Mistake, place: Option<&Place>, exhibit: Exhibit) -> Self {
        let (area, place) = (mistake.area(), place.cloned());
        Self { mistake, area, place, exhibit, cost: 0.0, charge: Charge::Once, cases: Vec::new() }
    }

    pub fn within(self, area: Area) -> Self {
        Self { area, ..self }
    }
}

/// Some boards of a run, side by side.
pub fn boards(run: &Run, boards: &[(Caption, Id)]) -> Exhibit {
    Exhibit::Boards(boards.iter().map(|&(caption, id)| (caption, run.grid(id))).collect())
}

/// The flaws of `search` that are `such`.
pub fn flaws(search: &SearchResults, such: impl Fn(&Attempt, &Flaw) -> bool) -> BTreeSet<FlawId> {
    let attempts = search.basis().iter().enumerate();
    let all =
        attempts.flat_map(|(at, it)| it.flaws.iter().enumerate().map(move |flaw| (at, it, flaw)));
    let chosen = all.filter(|&(_, attempt, (_, flaw))| such(attempt, flaw));
    chosen.map(|(attempt, _, (flaw, _))| (search.task, attempt, flaw)).collect()
}

/// Whether a mistake of this kind can bring that flaw about.
pub fn can_cause(mistake: Mistake, flaw: &Flaw) -> bool {
    match (mistake, mistake.area()) {
        (Mistake::SolvedStart | Mistake::DoesNotLoad, _) => true,
        (Mistake::NoExit, _) => matches!(flaw, Flaw::NoExit),
        (Mistake::Shape, _) => matches!(flaw, Flaw::OtherShape { .. }),
        (_, Area::Count) => matches!(flaw, Flaw::Count { .. }),
        (_, Area::Order) => matches!(flaw, Flaw::WrongOrder { .. } | Flaw::Count { .. }),
        (mistake, _) if is_notation(mistake) => {
            is_form(flaw) && !can_cause(Mistake::NoExit, flaw) && !can_cause(Mistake::Shape, flaw)
        }
        _ => !is_form(flaw),
    }
}

pub fn is_notation(mistake: Mistake) -> bool {
    use Mistake::*;
    matches!(
        mistake,
        PathReversed
            | RowAndColumnSwapped
            | EnteredCell
            | AnotherCell
            | CountedFromOne
            | DirectionNumbers
    )
}
