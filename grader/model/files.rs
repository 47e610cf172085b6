//! What can be wrong with the files of a hand-in, or of a class.

/// The folder of stored answers. It also shows that the folder around it is the grader's.
pub const PROGRESS: &str = ".progress";

/// A file that could not be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trouble {
    /// Its path, as a person would look for it.
    pub file: String,
    pub why: Unusable,
}

/// Why a file could not be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unusable {
    /// The system's words for why it cannot be read.
    Unreadable(String),
    /// The words of the library that tried to parse it.
    Damaged(String),
    /// The same for an archive.
    CannotUnpack(String),
    /// A pipe, a socket, a device, or a link in an archive.
    NotAFile,
    LinkLeadsOut,
    LinkLeadsNowhere,
    PathLeavesArchive,
    /// An archive with two members of one name.
    Ambiguous,
    LargerThan {
        bytes: u64,
    },
    UnpacksToMoreThan {
        bytes: u64,
    },
    /// It was not opened, since the hand-in has this many names already.
    TooManyNames(usize),
    /// It lies inside this many other archives.
    TooDeep(usize),
    /// The files before it have used up what one program may have.
    PastLimit {
        files: usize,
        bytes: u64,
    },
    InAnotherFolder,
    InAnEarlierAttempt,
    /// It was named as what to grade, and is no folder, program or archive.
    NoSubmission,
}

impl From<std::io::Error> for Unusable {
    fn from(error: std::io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

/// Why a submission has no program to run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoProgram {
    /// None of its `files` has one of the names that are `asked` for, or defines the function.
    NotFound { asked: Vec<String>, files: Vec<String>, troubles: Vec<Trouble>, was_earlier: bool },
    /// Each of these files could be it.
    Several(Vec<String>),
    /// It is there, and cannot be read.
    Unusable(Trouble),
}

/// What the instructor should know about how a download was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DownloadNote {
    /// It was taken for one hand-in, of which these might have been classmates'.
    OneHandIn(Vec<String>),
    /// These were taken for nobody's work.
    Ignored(Vec<String>),
    /// The list of who handed in what could not be used.
    NoNames(Trouble),
}
