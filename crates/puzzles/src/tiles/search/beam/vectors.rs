//! Loads and stores. Each is of a whole vector from position `at` on, and is safe only if the slice
//! reaches that far. A debug build checks that.

use std::arch::x86_64::*;

/// A type without padding, of which every pattern of bits is a value.
pub trait Integer: Copy {}
impl Integer for u8 {}
impl Integer for i16 {}
impl Integer for u32 {}
impl Integer for i32 {}
impl Integer for u64 {}

/// A vector register.
pub trait Vector: Copy {}
impl Vector for __m256i {}
impl Vector for __m512i {}

#[inline(always)]
pub unsafe fn load<V: Vector, T: Integer>(items: &[T], at: usize) -> V {
    debug_assert!(at + size_of::<V>() / size_of::<T>() <= items.len());
    // SAFETY: the caller vouches for the length, and any bits are a vector.
    unsafe { items.as_ptr().add(at).cast::<V>().read_unaligned() }
}

#[inline(always)]
pub unsafe fn store<V: Vector, T: Integer>(vector: V, items: &mut [T], at: usize) {
    debug_assert!(at + size_of::<V>() / size_of::<T>() <= items.len());
    // SAFETY: the caller vouches for the length, and any bits are integers.
    unsafe {
        items
            .as_mut_ptr()
            .add(at)
            .cast::<V>()
            .write_unaligned(vector)
    }
}
