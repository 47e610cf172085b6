//! Recognises a mistake in a search by making it, and getting the student's very answers.

use rush_hour::Direction::{Down, Left, Right, Up};
use rush_hour::textbook::{BreadthFirst, BreadthSkip, Deepening, DepthDrop, DepthSkip, DepthTest};

use super::attempt::Attempt;
use crate::course::{Convention, Counting, Course, Figures, Listed, Order, ROWS, Search, Trial};
use crate::model::{Mistake, Task};

/// One of the programs that make a mistake.
#[derive(Clone, Copy, Debug)]
pub struct Suspect {
    pub mistake: Mistake,
    pub search: Search,
    pub order: Order,
    /// The same program with the mistake put right.
    corrected: Search,
}

/// A mistake that gives the student's paths.
#[derive(Clone, Copy, Debug)]
pub struct Reproduced {
    pub mistake: Mistake,
    /// If it gives their counts too, how they would count once it is put right.
    pub convention: Option<Convention>,
}

/// With fewer counts than this to go by, some far-fetched program gives them by chance.
const ENOUGH_COUNTS: usize = 4;

/// The mistake that gives every one of these answers, of which the nearest convention `misses`
/// some. The less there is to explain, the plainer the explanation has to be.
pub fn reproduce(
    course: &Course,
    task: Task,
    evidence: &[&Attempt],
    misses: usize,
) -> Option<Reproduced> {
    let paths_are_wrong = evidence.iter().any(|attempt| !attempt.is_right());
    // Other orders are many and slow to try, and none of them makes a path longer.
    let all_shortest = evidence.iter().all(|attempt| attempt.is_shortest());
    let any_order = all_shortest && (paths_are_wrong || misses > 1);
    let any_counting = paths_are_wrong || (misses > 1 && evidence.len() >= ENOUGH_COUNTS);
    let mut by_paths = Vec::new();
    let mut suspects = suspects(task);
    suspects.retain(|suspect| any_order || suspect.order == Order::Prescribed);
    'suspects: for suspect in suspects {
        let mut countings = suspect.search.countings();
        if !any_counting {
            // The plainest come first: checked, then removed and expanded.
            countings.truncate(if suspect.order == Order::Prescribed { 3 } else { 1 });
        }
        // Easy puzzles come first, so most suspects are cleared before they cost anything.
        for attempt in evidence {
            let trial = course.trial(attempt.puzzle, suspect.search, suspect.order);
            let Some(trial) = trial.filter(|trial| trial.path == attempt.solution) else {
                continue 'suspects;
            };
            if attempt.solution.is_some() {
                countings.retain(|&it| Some(suspect.count(&trial, it)) == attempt.count());
            }
            if countings.is_empty() && (!paths_are_wrong || by_paths.contains(&suspect.mistake)) {
                continue 'suspects;
            }
        }
        let Some(&counting) = countings.first() else {
            by_paths.push(suspect.mistake);
            continue;
        };
        let convention = suspect.corrected.row().map(|row| Convention { row, counting });
        return Some(Reproduced { mistake: suspect.mistake, convention });
    }
    // Wrong paths are evidence enough, unless two mistakes would give them.
    match by_paths[..] {
        [mistake] => Some(Reproduced { mistake, convention: None }),
        _ => None,
    }
}

impl Suspect {
    pub fn count(&self, trial: &Trial, counting: Counting) -> i64 {
        if self.mistake == Mistake::LastRoundOnly {
            let total = trial.last_round;
            return counting.count(&Figures { total, first_round: total, rounds: 1 });
        }
        counting.count(&trial.figures)
    }
}

/// Every mistaken program for `bfs` or `ids`, the likeliest first.
pub fn suspects(task: Task) -> Vec<Suspect> {
    let is_bfs = task == Task::Bfs;
    let reference = correct(task).next().expect("each task has rows");
    let in_order = |(mistake, search), corrected| Suspect {
        mistake,
        search,
        order: Order::Prescribed,
        corrected,
    };
    let mut suspects = Vec::new();
    for search in correct(task) {
        suspects.extend(slips(search).into_iter().map(|slip| in_order(slip, search)));
    }
    suspects.extend(other_algorithms(task).into_iter().map(|other| in_order(other, reference)));
    for (mistake, order) in orders().filter(|&(_, order)| is_bfs || order != Order::Reversed) {
        let reordered = |search| Suspect { mistake, search, order, corrected: search };
        suspects.extend(correct(task).map(reordered));
    }
    for (mistake, skips) in VISITED_SETS.into_iter().filter(|_| !is_bfs) {
        for search in with_skips(&skips) {
            let drop =
                if search.drop == DepthDrop::OnEntry { search.drop } else { DepthDrop::OnPush };
            let corrected = Search::Deepening(Deepening { skip: DepthSkip::Round, drop, ..search });
            suspects.push(in_order((mistake, Search::Deepening(search)), corrected));
        }
    }
    suspects
}

const VISITED_SETS: [(Mistake, [DepthSkip; 2]); 2] = [
    (Mistake::IgnoresDepth, [DepthSkip::Visited, DepthSkip::VisitedExpanded]),
    (Mistake::NeverReset, [DepthSkip::VisitedEver, DepthSkip::VisitedExpandedEver]),
];

/// Sound searches, but not the one that was asked for.
fn other_algorithms(task: Task) -> Vec<(Mistake, Search)> {
    let (other, swapped, depth_first) = match task {
        Task::Bfs => (Task::Ids, Mistake::IdsForBfs, Mistake::DfsForBfs),
        _ => (Task::Bfs, Mistake::BfsForIds, Mistake::SkipsLimits),
    };
    let mut searches = Vec::new();
    for search in correct(other) {
        searches.push((swapped, search));
        if let Search::Breadth(breadth) = search {
            searches.push((Mistake::IdsOnQueue, Search::QueueRounds(breadth)));
        }
    }
    let single_rounds = with_skips(&[DepthSkip::Visited, DepthSkip::Path, DepthSkip::Round]);
    searches.extend(single_rounds.into_iter().map(|it| (depth_first, Search::DepthFirst(it))));
    searches
}

fn correct(task: Task) -> impl Iterator<Item = Search> {
    ROWS.iter().filter(move |row| row.task() == task).map(|row| row.search)
}

/// Small slips in a correct search, which spoil only its count.
fn slips(search: Search) -> Vec<(Mistake, Search)> {
    match search {
        Search::Breadth(BreadthFirst { test, skip: BreadthSkip::Reached }) => {
            let skipping = |skip| Search::Breadth(BreadthFirst { test, skip });
            vec![
                (Mistake::NoRepeatCheck, skipping(BreadthSkip::Nothing)),
                (Mistake::StartNotMarked, skipping(BreadthSkip::ReachedButStart)),
            ]
        }
        Search::Deepening(_) => vec![(Mistake::LastRoundOnly, search)],
        _ => Vec::new(),
    }
}

fn orders() -> impl Iterator<Item = (Mistake, Order)> {
    // By number, and as the assignments list the operators; for the vehicle, then for the blank.
    let listed = [[Up, Right, Down, Left], [Up, Down, Right, Left], [Up, Down, Left, Right]];
    let ways = listed.into_iter().flat_map(|ways| [ways, ways.map(|way| way.opposite())]);
    let simple = [
        (Mistake::ColumnsFirst, Order::Columns),
        (Mistake::MovesReversed, Order::Reversed),
        (Mistake::DirectionsFirst, Order::Directions),
    ];
    let blanks = ways.map(|ways| (Mistake::BlanksFirst, Order::Blanks(ways)));
    // One vehicle has only two directions, so these four are all the orders that there are.
    let pairs = [listed[0], listed[2]].map(|ways| [ways, ways.map(|way| way.opposite())]).concat();
    let vehicles = pairs.into_iter().flat_map(|ways| {
        [Listed::Place, Listed::StartingPlace, Listed::Name]
            .map(|listed| (Mistake::VehiclesFirst, Order::Vehicles(listed, ways)))
    });
    simple.into_iter().chain(blanks).chain(vehicles)
}

/// Every depth-first search with one of these rules for repeats.
fn with_skips(skips: &[DepthSkip]) -> Vec<Deepening> {
    let mut searches = Vec::new();
    for &skip in skips {
        for drop in [DepthDrop::OnEntry, DepthDrop::OnPush, DepthDrop::Explored] {
            for test in [DepthTest::OnEntry, DepthTest::OnPush, DepthTest::PastLimit] {
                searches.extend((0..4).map(|bits| {
                    let [last_first, forgets_start] = [1, 2].map(|bit| bits & bit != 0);
                    Deepening { skip, drop, last_first, test, forgets_start }
                }));
            }
        }
    }
    searches
}
