//! The grader carries a copy of these, and Cargo cannot see a file being added to one.

fn main() {
    for path in ["course.toml", "puzzles", "expected", "kits"] {
        // Cargo would rebuild on every run for the sake of a path that is missing.
        if std::path::Path::new(path).exists() {
            println!("cargo::rerun-if-changed={path}");
        }
    }
    println!("cargo::rerun-if-changed=build.rs");
}
