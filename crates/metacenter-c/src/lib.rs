//! The C library. `include/metacenter.h` is generated from the items here and their comments.
//!
//! # Safety
//!
//! Every function trusts C's usual contract, and nothing more: a pointer is null, or it points to as many valid values
//! as its comment says for the whole call; a handle came from this library and has not been freed; and no other
//! thread uses a crowd meanwhile. Null is refused with a message. `pointer.rs` holds the code that relies on this.
#![allow(
    clippy::missing_safety_doc,
    reason = "the one contract is above, and the comments become the header"
)]

mod body;
mod crowd;
mod fittings;
mod pointer;
mod shape;
mod status;
mod water;
