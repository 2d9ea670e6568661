//! Bindings for the npm package in `web/package`, which is their only user. They convert, and hold no physics.
#![allow(missing_docs, reason = "the TypeScript API is what is documented")]

#[cfg(feature = "core")]
mod analysis;
#[cfg(feature = "core")]
mod building;
#[cfg(feature = "files")]
mod cautions;
#[cfg(feature = "core")]
mod changes;
#[cfg(feature = "files")]
mod colliders;
#[cfg(feature = "core")]
mod coupling;
#[cfg(feature = "core")]
mod crowd;
mod density;
#[cfg(feature = "files")]
mod files;
#[cfg(any(feature = "core", feature = "tank"))]
mod fittings;
#[cfg(feature = "core")]
mod floaters;
#[cfg(any(feature = "core", feature = "tank", feature = "seakeeping"))]
mod height_field;
mod load;
#[cfg(any(feature = "core", feature = "tank"))]
mod motion;
mod options;
#[cfg(any(feature = "tank", feature = "files"))]
mod repair;
mod shape;
#[cfg(feature = "seakeeping")]
mod solver;
#[cfg(feature = "tank")]
mod tank;
mod value;
#[cfg(any(feature = "core", feature = "tank", feature = "seakeeping"))]
mod water;
#[cfg(any(feature = "core", feature = "tank"))]
mod wave_model;

type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;

/// A value in whichever dimension it has.
enum Either<P, S> {
    Planar(P),
    Solid(S),
}

#[cfg(any(feature = "core", feature = "tank"))]
impl Either<(), ()> {
    /// From the option `dimension`, beside which the water is given to JavaScript's own class.
    fn dimension(options: &options::Options) -> Result<Self> {
        let given = options
            .get::<wasm_bindgen::JsValue>("water")
            .and(options.get::<wasm_bindgen::JsValue>("dimension"))?;
        match given.map(|given| given.as_f64()) {
            Some(Some(2.0)) => Ok(Self::Planar(())),
            Some(Some(3.0)) | None => Ok(Self::Solid(())),
            Some(_) => Err(options::expected("dimension", "2 or 3")),
        }
    }
}

/// Runs the same code on either dimension.
#[cfg(any(feature = "core", feature = "tank", feature = "seakeeping"))]
macro_rules! either {
    ($value:expr, $name:pat => $code:expr) => {
        match $value {
            $crate::Either::Planar($name) => $code,
            $crate::Either::Solid($name) => $code,
        }
    };
}
#[cfg(any(feature = "core", feature = "tank", feature = "seakeeping"))]
use either;
