//! The first pass, through whole numbers and `+ - * /` alone.
//!
//! Most targets have such an answer, and it is the one that people prefer. The values of a part are
//! then a sorted list of machine words, made by marking bytes, with no hashing and no fractions.
//! Expressions are not stored: one is found again from its value and its cost.
//!
//! It finds which of 1 to 40,000 the numbers 1 to 9 reach over 40 times as fast as tables of
//! exact numbers and a backward search without screens.

mod arithmetic;
mod lists;
mod marks;

pub(super) use arithmetic::Arithmetic;
pub(super) use lists::{ListCache, WholeLists};
