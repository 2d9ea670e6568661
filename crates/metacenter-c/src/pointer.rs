//! Reads and writes through a caller's pointers. Each type here is a bare pointer in C, and is sound only as an
//! argument that C passed under the crate's contract. Nothing in Rust can make one.

use anyhow::{Context, Result, ensure};
use std::ffi::{CStr, c_char};

/// A `const T *`.
#[repr(transparent)]
pub struct In<T>(*const T);

/// A `T *` that is written to.
#[repr(transparent)]
pub struct Out<T>(*mut T);

/// A struct that starts with its own size in bytes, so that later releases can add to it. Its last field is as wide as a
/// pointer, or else a later field could fall in an old program's padding.
///
/// # Safety
///
/// It is `repr(C)`, its first field is that `usize`, and all zeros is a valid value.
pub unsafe trait Growing: Sized {
    const NAME: &str;
    /// Its size in the first release that had it. Give the number here when a field is added.
    const FIRST_SIZE: usize = size_of::<Self>();
}

macro_rules! growing {
    ($($name:ident),*) => {$(
        // SAFETY: each of these is `repr(C)`, starts with `size`, and has only numbers, flags and pointers.
        unsafe impl $crate::pointer::Growing for $name {
            const NAME: &str = stringify!($name);
        }
    )*};
}
pub(crate) use growing;

impl<T> In<T> {
    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub fn get(&self) -> Option<&T> {
        // SAFETY: it is null, or valid for the call.
        unsafe { self.0.as_ref() }
    }

    pub fn need(&self, name: &str) -> Result<&T> {
        self.get().with_context(|| format!("{name} is null"))
    }

    pub fn slice(&self, count: usize, name: &str) -> Result<&[T]> {
        if count == 0 {
            return Ok(&[]);
        }
        ensure!(!self.0.is_null(), "{name} is null");
        ensure!(count <= isize::MAX as usize / size_of::<T>(), "{name} cannot be {count} long");
        // SAFETY: it is not null, and the caller says that it has this many values.
        Ok(unsafe { std::slice::from_raw_parts(self.0, count) })
    }

    /// As groups of `N`, such as points.
    pub fn groups<const N: usize>(&self, count: usize, name: &str) -> Result<&[[T; N]]> {
        Ok(self.slice(count.saturating_mul(N), name)?.as_chunks().0)
    }

    /// `N` values, unless it is null.
    pub fn array<const N: usize>(&self) -> Option<&[T; N]> {
        self.slice(N, "").ok()?.first_chunk()
    }
}

impl In<c_char> {
    pub fn text(&self, name: &str) -> Result<Option<String>> {
        // SAFETY: it is not null, and a string ends with a zero.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) });
        text.map(|text| Ok(text.to_str().with_context(|| format!("{name} is not UTF-8"))?.to_owned()))
            .transpose()
    }
}

/// The size that a struct gives for itself.
fn size_at<T: Growing>(pointer: *const T) -> Result<usize> {
    ensure!(!pointer.is_null(), "the {} is null", T::NAME);
    // SAFETY: it is not null, and every release of the struct starts with its size.
    let size = unsafe { pointer.cast::<usize>().read() };
    ensure!(
        (T::FIRST_SIZE..=4096).contains(&size),
        "the {0} has the size {size}; set it to sizeof({0})",
        T::NAME
    );
    Ok(size)
}

impl<T: Growing> In<T> {
    /// An older struct has zeros for what it lacks. So has a null one.
    pub fn options(&self) -> Result<T> {
        // SAFETY: all zeros is valid, as `Growing` promises.
        let mut options: T = unsafe { std::mem::zeroed() };
        if self.0.is_null() {
            return Ok(options);
        }
        let size = size_at(self.0)?;
        let known = size.min(size_of::<T>());
        // SAFETY: the caller's struct has `size` bytes, and ours has at least `known`. They are apart.
        let newer = unsafe {
            self.0.cast::<u8>().copy_to_nonoverlapping((&raw mut options).cast(), known);
            std::slice::from_raw_parts(self.0.cast::<u8>().add(known), size - known)
        };
        ensure!(newer.iter().all(|&byte| byte == 0), "the {} sets an option from a later release", T::NAME);
        Ok(options)
    }

    pub fn each(&self, count: usize) -> Result<Vec<T>> {
        let stride = if count == 0 { 0 } else { size_at(self.0)? };
        (0..count).map(|index| Self(self.0.wrapping_byte_add(index.wrapping_mul(stride))).options()).collect()
    }
}

impl<T> Out<T> {
    pub fn need(&mut self, name: &str) -> Result<&mut T> {
        // SAFETY: it is null, or a handle that only this call uses.
        unsafe { self.0.as_mut() }.with_context(|| format!("{name} is null"))
    }

    /// `make` runs only if there is somewhere to put its result.
    pub fn fill(self, make: impl FnOnce() -> Result<T>) -> Result<()> {
        ensure!(!self.0.is_null(), "the pointer for the result is null");
        let value = make()?;
        // SAFETY: it is not null, and has room for one value, which need not have been set.
        unsafe { self.0.write(value) };
        Ok(())
    }

    /// For a pointer that has room for `N` values.
    pub fn array<const N: usize>(self) -> Out<[T; N]> {
        Out(self.0.cast())
    }

    pub fn free(self) {
        if !self.0.is_null() {
            // SAFETY: a handle is a box from `create`, and is freed once.
            drop(unsafe { Box::from_raw(self.0) });
        }
    }
}

impl<T> Out<*mut T> {
    pub fn create(self, make: impl FnOnce() -> Result<T>) -> Result<()> {
        self.fill(|| Ok(Box::into_raw(Box::new(make()?))))
    }
}

impl<T: Growing> Out<T> {
    /// Whether a result can be written, for a call that changes something first.
    pub fn check(&self) -> Result<()> {
        size_at(self.0).map(drop)
    }

    pub fn result(self, value: T) -> Result<()> {
        self.results(&[value])
    }

    /// Writes the fields that both the caller's struct and ours have. Each gets the size of the first.
    pub fn results(self, values: &[T]) -> Result<()> {
        let size = if values.is_empty() { 0 } else { size_at(self.0)? };
        for (index, value) in values.iter().enumerate() {
            // SAFETY: the caller has room for this many structs of that size, and ours are apart from them.
            unsafe {
                let place = self.0.byte_add(index * size);
                place
                    .cast::<u8>()
                    .copy_from_nonoverlapping((&raw const *value).cast(), size.min(size_of::<T>()));
                place.cast::<usize>().write(size);
            }
        }
        Ok(())
    }
}
