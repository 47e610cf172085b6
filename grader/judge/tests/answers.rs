use super::*;

fn on(puzzle: &str, answer: Value) -> Case {
    let selection = Selection { checkpoint: Some(Task::Bfs), ..only(&[puzzle]) };
    let program = |_: &Question| Ending::Returned(answer.clone());
    grade_in(&COURSE, &selection, Language::Python, program).cases.remove(0)
}

#[test]
fn an_answer_in_another_shape_is_read_and_charged_only_for_the_shape() {
    let shapes: [fn(&[Move], i64) -> Value; 7] = [
        |path, count| json!([[path, ["exit"]], count]),
        |path, count| {
            let flat = |it: &Move| [it.freed.row, it.freed.col, it.direction as usize];
            json!([path.iter().map(flat).collect::<Vec<_>>(), "exit", count])
        },
        |path, count| json!([count, written(path)]),
        |path, count| json!({"path": written(path), "nodes": count}),
        |path, count| json!([written(path), count, 0.25]),
        |path, count| json!(format!("({}, {count})", rush_hour::notation(path))),
        |path, count| {
            let moves = path
                .iter()
                .map(|it| json!([[it.freed.row, it.freed.col], it.direction.to_string()]));
            json!([moves.chain([json!("exit")]).collect::<Value>(), count])
        },
    ];
    for shape in shapes {
        let grade = graded(|question| shape(&solved(question).0, solved(question).1));
        assert_eq!((mistakes(&grade), score(&grade)), (vec![Mistake::Shape], 72.0));
    }
}

#[test]
fn a_count_may_be_a_whole_float_or_digits_but_nothing_else() {
    let verdict = |count| on("test2", json!([[[[2, 5], 2], [[2, 3], 1], ["exit"]], count])).verdict;
    assert_eq!([json!(8.0), json!("8")].map(verdict), [Verdict::Pass; 2]);
    let wrong = [json!(8.5), json!(null), json!(true), json!([8]), json!(1e300), json!("nan")];
    assert_eq!(wrong.map(verdict), [Verdict::WrongCount; 6]);
}

#[test]
fn no_solution_is_understood_in_all_its_forms() {
    let forms = json!([
        null, false, -1, [], "failure", "cutoff", "No solution found", [null, 12], [[], 12],
        [false, 12], ["FAIL", 12], [-1, 12], [null, null], [12, null], [["no solution"], 12],
        [[["failure"]], 12], ["", 0], {"path": null, "nodes": 12}
    ]);
    for form in forms.as_array().unwrap() {
        assert_eq!(on("unsolvable", form.clone()).verdict, Verdict::Pass, "{form}");
        let case = on("test2", form.clone());
        assert_eq!((case.verdict, case.points), (Verdict::WrongAnswer, 0.0), "{form}");
    }
    assert_eq!(on("unsolvable", json!([[["exit"]], 1])).verdict, Verdict::IllegalPath);
    assert_eq!(on("unsolvable", json!(12)).verdict, Verdict::WrongAnswer);
}

#[test]
fn another_language_is_judged_by_its_last_line_even_if_that_is_not_json() {
    let verdict = |puzzle, output: &str| {
        let run = Answer { output: output.into(), ..Ending::Returned(Value::Null).into() };
        let hand_in = hand_in(Language::Rust, "");
        let grade = converse(&COURSE, &only(&[puzzle]), &hand_in, |_| run.clone());
        (grade.cases[0].verdict, grade.cases[0].points)
    };
    assert_eq!(verdict("unsolvable", "searching\nnull\n").0, Verdict::Pass);
    assert_eq!(verdict("unsolvable", "No solution.\n").0, Verdict::Pass);
    assert_eq!(verdict("unsolvable", "nodes: 9\n").0, Verdict::WrongAnswer);
    assert_eq!(verdict("test0", "([['exit']], 1)\n"), (Verdict::Pass, 0.9));
    assert_eq!(verdict("test0", ""), (Verdict::WrongAnswer, 0.0));
}

#[test]
fn a_path_that_stops_short_or_has_absurd_numbers_is_illegal() {
    for first in
        [json!([[2, 5], 2]), json!([[-1, 5], 2]), json!([[1e30, 0], 1]), json!([[2, 5], 9])]
    {
        let case = on("test2", json!([[first, ["exit"]], 8]));
        assert_eq!((case.verdict, case.points), (Verdict::IllegalPath, 0.0), "{first}");
    }
}

#[test]
fn a_million_moves_get_a_short_verdict() {
    let detour = [json!([[2, 4], 3]), json!([[2, 2], 1])].into_iter().cycle().take(1_000_000);
    let path: Value = detour.chain([json!([[2, 3], 1]), json!(["exit"])]).collect();
    let case = on("test1", Value::Array(vec![path, json!(2)]));
    assert_eq!((case.verdict, case.points), (Verdict::NotShortest, 0.4));
    assert!(format!("{case:?}").len() < 30_000);
}

#[test]
fn the_moves_checkpoint_wants_every_legal_move_in_order() {
    let verdict = |language, moves: Value| {
        let selection = Selection { checkpoint: Some(Task::Moves), ..only(&["test2"]) };
        let grade = grade_in(&COURSE, &selection, language, |_| Ending::Returned(moves.clone()));
        grade.cases[0].verdict
    };
    let [left, down, up] = [json!([[2, 4], 3]), json!([[2, 5], 2]), json!([[4, 5], 0])];
    assert_eq!(verdict(Language::Python, json!([left, down, up])), Verdict::Pass);
    assert_eq!(verdict(Language::Python, json!([left, up, down])), Verdict::WrongOrder);
    assert_eq!(verdict(Language::Lisp, json!([left, up, down])), Verdict::Pass);
    assert_eq!(verdict(Language::Lisp, json!([left, up, down, up])), Verdict::WrongAnswer);
    assert_eq!(verdict(Language::Python, json!([left, down])), Verdict::WrongAnswer);
    assert_eq!(verdict(Language::Python, json!([[[2, 3], 1]])), Verdict::IllegalPath);
    assert_eq!(verdict(Language::Python, json!(null)), Verdict::WrongAnswer);
}
