//! The searches as the textbooks write them, and the ways to count their nodes.
