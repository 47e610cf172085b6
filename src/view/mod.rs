//! Pictures of boards, searches and state graphs.
