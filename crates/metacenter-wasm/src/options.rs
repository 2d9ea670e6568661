//! JavaScript values as Rust ones. A value of the wrong type, or a key that nothing reads, is an error.

use crate::Result;
use crate::value::AXES;
use js_sys::{Array, Object, Reflect};
use std::cell::RefCell;
use wasm_bindgen::{JsCast, JsError, JsValue};

pub trait FromJs: Sized {
    /// `name` is what an error calls the value.
    fn from_js(value: &JsValue, name: &str) -> Result<Self>;
}

#[inline(never)]
pub fn expected(name: &str, what: &str) -> JsError {
    JsError::new(&format!("{name} must be {what}"))
}

fn field(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &JsValue::from_str(key)).unwrap_or_default()
}

impl FromJs for JsValue {
    fn from_js(value: &JsValue, _: &str) -> Result<Self> {
        Ok(value.clone())
    }
}

impl FromJs for f64 {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        value.as_f64().ok_or_else(|| expected(name, "a number"))
    }
}

impl FromJs for u32 {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        let whole = value.as_f64().filter(|&number| f64::from(number as Self) == number);
        whole
            .map(|number| number as Self)
            .ok_or_else(|| expected(name, "a whole number from 0 to 4294967295"))
    }
}

impl FromJs for bool {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        value.as_bool().ok_or_else(|| expected(name, "true or false"))
    }
}

/// A vector or a quaternion.
impl<T: FromJs + Copy + Default, const N: usize> FromJs for [T; N] {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        let mut parts = [T::default(); N];
        for (part, axis) in parts.iter_mut().zip(AXES) {
            *part = T::from_js(&field(value, axis), name)
                .map_err(|_| expected(name, &format!("an object with {}", AXES[..N].join(", "))))?;
        }
        Ok(parts)
    }
}

impl<T: FromJs> FromJs for Vec<T> {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        let items = value.dyn_ref::<Array>().ok_or_else(|| expected(name, "an array"))?;
        let each = format!("each of {name}");
        items.iter().map(|item| T::from_js(&item, &each)).collect()
    }
}

/// The entry of `table` that `value` names.
pub fn choice<T: Copy>(value: &JsValue, name: &str, table: &[(&str, T)]) -> Result<T> {
    let given = value.as_string();
    table.iter().find(|entry| Some(entry.0) == given.as_deref()).map(|entry| entry.1).ok_or_else(|| {
        let choices = table.iter().map(|entry| entry.0).collect::<Vec<_>>().join(", ");
        let found = given.map(|given| format!(", but it is '{given}'")).unwrap_or_default();
        expected(name, &format!("one of {choices}{found}"))
    })
}

/// An object of options, being read.
pub struct Options {
    object: JsValue,
    known: RefCell<Vec<&'static str>>,
}

impl Options {
    /// `read` has to ask for every key that it allows.
    pub fn read<T>(value: &JsValue, name: &str, read: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let options = Self::of(value, name)?;
        let result = read(&options)?;
        options.refuse_others(name).map(|()| result)
    }

    fn of(value: &JsValue, name: &str) -> Result<Self> {
        if !value.is_object() || Array::is_array(value) {
            return Err(expected(name, "an object"));
        }
        Ok(Self { object: value.clone(), known: RefCell::default() })
    }

    pub fn keys(&self) -> Vec<String> {
        Object::keys(self.object.unchecked_ref::<Object>())
            .into_iter()
            .filter_map(|key| key.as_string())
            .collect()
    }

    fn refuse_others(&self, name: &str) -> Result<()> {
        let known = self.known.borrow();
        self.keys().into_iter().find(|key| !known.contains(&key.as_str())).map_or(Ok(()), |key| {
            Err(JsError::new(&format!("unknown key '{key}' in {name}; the choices are {}", known.join(", "))))
        })
    }

    pub fn get<T: FromJs>(&self, key: &'static str) -> Result<Option<T>> {
        self.value(key).map(|value| T::from_js(&value, key)).transpose()
    }

    #[inline(never)]
    fn value(&self, key: &'static str) -> Option<JsValue> {
        let mut known = self.known.borrow_mut();
        if !known.contains(&key) {
            known.push(key);
        }
        Some(field(&self.object, key)).filter(|value| !value.is_undefined())
    }

    pub fn need<T: FromJs>(&self, key: &'static str) -> Result<T> {
        self.get(key)?.ok_or_else(|| expected(key, "given"))
    }

    /// Overwrites `place` if the key is there.
    pub fn update<T: FromJs>(&self, key: &'static str, place: &mut T) -> Result<()> {
        self.get(key)?.into_iter().for_each(|value| *place = value);
        Ok(())
    }

    /// Passes `subject` through one of its `with_` methods if the key is there.
    #[cfg(any(feature = "core", feature = "tank", feature = "seakeeping"))]
    pub fn apply<S, T: FromJs, E: std::error::Error>(
        &self,
        key: &'static str,
        subject: S,
        with: impl FnOnce(S, T) -> std::result::Result<S, E>,
    ) -> Result<S> {
        match self.get(key)? {
            Some(value) => Ok(with(subject, value)?),
            None => Ok(subject),
        }
    }
}
