//! Several searches on several puzzles, side by side.
