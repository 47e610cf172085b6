//! The `rush-hour` command: arguments and printing. The library does the work.

mod args;
mod check;
mod compare;
mod console;
mod count;
mod input;
mod make;
mod memory;
mod paint;
mod show;
mod solution;
mod solve;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use console::Console;

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let console = Console::new();
    let result = match &command {
        Command::Solve(args) => solve::run(args, &console),
        Command::Count(args) => count::run(args, &console),
        Command::Compare(args) => compare::run(args, &console),
        Command::Check(args) => check::run(args, &console),
        Command::Show(args) => show::run(args, &console),
        Command::Explore(args) => show::explore(args, &console),
        Command::Generate(args) => make::generate(args, &console),
        Command::Convert(args) => make::convert(args, &console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "rush-hour", &mut script);
            console.print(&String::from_utf8_lossy(&script))
        }
    };
    console.finish(result)
}
