//! Grades a class: collect, run, judge, report.

mod collect;
mod judge;
mod report;
mod run;

fn main() {}
