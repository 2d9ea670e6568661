//! Rust values as JavaScript ones.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::JsValue;

pub trait ToJs {
    fn to_js(&self) -> JsValue;
}

macro_rules! as_they_are {
    ($($kind:ty),*) => {$(
        impl ToJs for $kind {
            fn to_js(&self) -> JsValue {
                self.clone().into()
            }
        }
    )*};
}
as_they_are!(f64, u32, bool, String, JsValue);

impl ToJs for &str {
    fn to_js(&self) -> JsValue {
        JsValue::from_str(self)
    }
}

#[cfg_attr(not(any(feature = "core", feature = "tank", feature = "files")), expect(dead_code))]
pub struct Bytes(pub Vec<u8>);

impl ToJs for Bytes {
    fn to_js(&self) -> JsValue {
        js_sys::Uint8Array::from(&self.0[..]).into()
    }
}

/// A vector or a quaternion.
impl<const N: usize> ToJs for [f64; N] {
    fn to_js(&self) -> JsValue {
        object_of(&AXES, &self.each_ref().map(|part| part as &dyn ToJs))
    }
}

pub const AXES: [&str; 4] = ["x", "y", "z", "w"];

impl<T: ToJs> ToJs for Option<T> {
    fn to_js(&self) -> JsValue {
        self.as_ref().map_or(JsValue::NULL, T::to_js)
    }
}

impl<T: ToJs> ToJs for Vec<T> {
    fn to_js(&self) -> JsValue {
        list(self.iter().map(T::to_js))
    }
}

pub fn list(items: impl IntoIterator<Item = JsValue>) -> JsValue {
    items.into_iter().collect::<Array>().into()
}

#[inline(never)]
pub fn object_of(keys: &[&str], values: &[&dyn ToJs]) -> JsValue {
    let object = Object::new();
    for (key, value) in keys.iter().zip(values) {
        // A new, plain object refuses no key.
        _ = Reflect::set(&object, &JsValue::from_str(key), &value.to_js());
    }
    object.into()
}

macro_rules! object {
    ($($key:ident: $value:expr),* $(,)?) => {
        $crate::value::object_of(&[$(stringify!($key)),*], &[$(&$value),*])
    };
}
pub(crate) use object;
