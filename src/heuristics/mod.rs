//! Estimates of how far a state is from the goal.
