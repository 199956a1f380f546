//! The symmetries of the board. They decide which plain counts make up `distinct` ([`Term`]), and
//! how a search may skip boards that are images of others ([`Breaking`]).

mod breaking;
mod case;
mod fold;
mod group;
mod pins;
mod term;

pub use breaking::Breaking;
pub use case::Case;
pub use fold::Fold;
pub use group::Group;
#[cfg(test)]
pub use pins::Pins;
pub use term::Term;
