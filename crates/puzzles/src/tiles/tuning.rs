//! The constants that steer the tile searches, with how each was chosen.
