//! If this does not build, the fault is the toolchain's and not a student's.

fn main() {}
