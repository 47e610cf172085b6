use super::*;

/// Answers `task` as this convention's search really does, and the other task correctly.
fn by_convention(task: Task, convention: Convention) -> impl Fn(&Question) -> Ending {
    move |request| {
        let puzzle = COURSE.puzzle(request.puzzle).unwrap();
        let reference = Convention::all(request.task)[0];
        let convention = if request.task == task { convention } else { reference };
        let trial = COURSE.trial(puzzle, convention.search(), Order::Prescribed).unwrap();
        let count = convention.counting.count(&trial.figures).max(0);
        Ending::Returned(json!([trial.path.as_deref().map(written), count]))
    }
}

#[test]
fn every_convention_earns_full_marks_and_no_diagnosis() {
    for task in [Task::Bfs, Task::Ids] {
        let selection = Selection { checkpoint: Some(task), ..Selection::default() };
        for &convention in Convention::all(task) {
            let program = by_convention(task, convention);
            let grade = grade_in(&COURSE, &selection, Language::Python, program);
            assert_eq!((score(&grade), titles(&grade)), (40.0, vec![]), "{}", convention.name());
        }
    }
}

#[test]
fn every_convention_has_a_name_of_its_own_that_finds_it() {
    for task in [Task::Bfs, Task::Ids] {
        let all = Convention::all(task);
        let names: std::collections::HashSet<String> = all.iter().map(|it| it.name()).collect();
        assert_eq!(names.len(), all.len());
        for &convention in all.iter().step_by(37) {
            assert_eq!(Convention::named(task, &convention.name()), Some(convention));
        }
    }
}

#[test]
fn the_report_names_each_edition() {
    let grade = graded(|request| {
        let (path, count) = following("4th-edition", request.task, request.board);
        json!([written(&path.unwrap()), count])
    });
    assert_perfect(&grade);
    assert_eq!(grade.max_score, 80.0);
    for (_, convention) in &grade.conventions {
        assert!(convention.contains("4th-edition"), "{convention}");
    }
}

#[test]
fn a_solved_start_may_count_zero_or_one() {
    for special in [0, 1] {
        assert_perfect(&graded(|it| {
            counting(it, |n| if it.puzzle == "test0" { special } else { n })
        }));
    }
}

#[test]
fn one_stray_count_costs_that_case_alone() {
    for stray in [-3, -1, 1, 2, 5, 1000] {
        for puzzle in ["test2", "jam3", "test3"] {
            let grade = graded(|it| {
                counting(it, |n| n + stray * i64::from(it.puzzle == puzzle && it.task == Task::Bfs))
            });
            let case = case(&grade, puzzle, Task::Bfs);
            assert_eq!((case.verdict, titles(&grade)), (Verdict::WrongCount, vec![]));
            assert_eq!(score(&grade), round(80.0 - 0.2 * case.max_points));
        }
    }
}

#[test]
fn impossible_counts_lose_their_share_and_are_not_held() {
    let changes: [fn(i64) -> i64; 4] = [|_| -1, |_| 7777, |n| n + 1_000_000_000, |_| i64::MAX];
    for change in changes {
        let grade = graded(|request| counting(request, change));
        assert_eq!((score(&grade), titles(&grade)), (64.0, vec![]));
    }
}

fn tripled(course: &Course, selection: &Selection) -> Grade {
    grade_in(course, selection, Language::Python, |it| Ending::Returned(counting(it, |n| 3 * n)))
}

#[test]
fn the_line_in_a_holds_reason_settles_its_group() {
    let grade = tripled(&COURSE, &Selection::default());
    let Standing::Held { reason, provisional: Some(80.0), group: Some(group) } = grade.standing
    else {
        panic!("{:?}", grade.standing)
    };
    assert_eq!(group, "counts-91d3dbbf", "instructors have this name in their settings");
    assert!(reason.contains(&format!("{group} = \"accept\"")), "{reason}");
    let ruled = |ruling: &str| {
        let course = Course::with_settings(|text| format!("{text}{group} = \"{ruling}\"\n"));
        tripled(&course.unwrap(), &Selection::default())
    };
    assert_perfect(&ruled("accept"));
    assert!((64.0..70.0).contains(&score(&ruled("reject"))));
}

#[test]
fn a_few_odd_counts_are_held_and_no_mistake_is_guessed() {
    let changes: [fn(i64) -> i64; 5] = [|n| n + 1, |n| n + 2, |n| n + 7, |n| 2 * n, |n| 2 * n + 1];
    for selection in [only(&["test0", "test1", "test2", "test3"]), Selection::default()] {
        for (index, change) in changes.into_iter().enumerate() {
            let program = |request: &Question| Ending::Returned(counting(request, change));
            let grade = grade_in(&COURSE, &selection, Language::Python, program);
            assert!(matches!(grade.standing, Standing::Held { .. }), "{index}: {grade:?}");
            assert_eq!(grade.diagnosis, [], "{index}");
        }
    }
}

#[test]
fn a_case_without_points_holds_nobody() {
    let grade = tripled(&COURSE, &only(&["test4"]));
    assert_eq!((score(&grade), grade.cases[0].verdict), (0.0, Verdict::WrongCount));
}

#[test]
fn a_pinned_convention_is_the_only_one_that_passes() {
    let course = Course::with_settings(|text| text.replace("# bfs = ", "bfs = ")).unwrap();
    let grade_as = |name| {
        grade_in(&course, &Selection::default(), Language::Python, |request| {
            let (path, count) = following(name, request.task, request.board);
            Ending::Returned(json!([written(&path.unwrap()), count]))
        })
    };
    assert_perfect(&grade_as("checked"));
    let grade = grade_as("expanded");
    assert_eq!((score(&grade), titles(&grade)), (72.2, vec![]));
    assert!(case(&grade, "test3", Task::Bfs).feedback.contains("\"checked\", gives 43"));
}

#[test]
fn the_last_move_first_must_be_kept_to() {
    let grade = graded(|request| {
        let is_odd = request.puzzle == "jam3" && request.task == Task::Ids;
        let name = if is_odd { "checked last-first" } else { "checked" };
        let (path, count) = following(name, request.task, request.board);
        json!([written(&path.unwrap()), count])
    });
    assert_eq!(case(&grade, "jam3", Task::Ids).verdict, Verdict::WrongOrder);
    assert_eq!((score(&grade), titles(&grade)), (77.6, vec![]));
}

#[test]
fn a_count_that_is_too_costly_to_know_passes_if_it_is_possible() {
    let selection = only(&["test2", "test3", "test4"]);
    let grade = grade_in(&COURSE, &selection, Language::Python, |request| {
        Ending::Returned(match (request.puzzle, request.task) {
            (_, Task::Bfs) => correct(request),
            ("test4", _) => counting(request, |_| 900_000_000),
            _ => counting(request, |_| following("3rd-edition", Task::Ids, request.board).1),
        })
    });
    assert_perfect(&grade);
}
