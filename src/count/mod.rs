//! How many states a board has.
