//! Errors and panics, as status codes with a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What a function did.
#[repr(C)]
#[expect(clippy::enum_variant_names, reason = "C has no namespaces")]
pub enum McStatus {
    McOk = 0,
    /// An argument or a file was refused.
    McInvalid = 1,
    /// The body is too heavy to have a rest.
    McSinks = 2,
    /// A bug in this library. Free the handles that the call was given.
    McInternal = 3,
}

thread_local!(static MESSAGE: RefCell<CString> = RefCell::default());

/// Why this thread's last failure happened, in UTF-8. The text lasts until its next one.
#[unsafe(no_mangle)]
pub extern "C" fn mc_last_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// Every function that can fail runs inside this, so that no panic reaches C.
pub fn status(work: impl FnOnce() -> anyhow::Result<()>) -> McStatus {
    let (status, text) = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => return McStatus::McOk,
        Ok(Err(error)) => {
            let sinks = matches!(error.downcast_ref(), Some(metacenter::Error::Sinks { .. }));
            (if sinks { McStatus::McSinks } else { McStatus::McInvalid }, format!("{error:#}"))
        }
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            (McStatus::McInternal, format!("a bug in Metacenter: {}", text.unwrap_or("it panicked")))
        }
    };
    _ = MESSAGE.try_with(|message| message.replace(c_string(&text)));
    status
}

#[test]
fn a_panic_becomes_a_status() {
    assert!(matches!(status(|| panic!("at {}", 7)), McStatus::McInternal));
    MESSAGE.with_borrow(|message| assert_eq!(message.to_str(), Ok("a bug in Metacenter: at 7")));
}
