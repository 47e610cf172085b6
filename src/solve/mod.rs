//! Any search on any board, chosen at run time.
