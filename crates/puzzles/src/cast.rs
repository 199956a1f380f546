//! Narrowing an integer. Clippy refuses a bare `as` that could drop bits, because an index that
//! wraps gives a wrong answer in silence.

/// `value` in a narrower type, which the limits on the input ensure that it fits.
///
/// # Panics
///
/// If it does not fit, which means that a limit and a type have come apart.
#[inline]
#[track_caller]
pub(crate) fn narrow<Narrow: TryFrom<Wide>, Wide>(value: Wide) -> Narrow {
    match Narrow::try_from(value) {
        Ok(narrow) => narrow,
        Err(_) => panic!("a value does not fit the type that its limit was set for"),
    }
}
