//! The extensions of 3MF. A prefix means only what the file binds it to.

use std::collections::HashMap;

use super::tag::Tag;
use crate::read::{ReadError, Result, error::quote, text};

pub const CORE: &str = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02";
pub const PRODUCTION: &str = "http://schemas.microsoft.com/3dmanufacturing/production/2015/06";
pub const SLICE: &str = "http://schemas.microsoft.com/3dmanufacturing/slice/2015/07";
/// Those that are read, that leave the shape alone, or whose objects are refused one by one.
const KNOWN: [&str; 10] = [
    CORE,
    PRODUCTION,
    SLICE,
    "http://schemas.microsoft.com/3dmanufacturing/material/2015/02",
    "http://schemas.microsoft.com/3dmanufacturing/trianglesets/2021/07",
    "http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02",
    "http://schemas.microsoft.com/3dmanufacturing/beamlattice/balls/2020/07",
    "http://schemas.3mf.io/3dmanufacturing/booleanoperations/2023/07",
    "http://schemas.3mf.io/3dmanufacturing/displacement/2023/10",
    "http://schemas.slic3r.org/3mf/2017/06",
];

/// By their prefixes, as the `model` element binds them.
#[derive(Default)]
pub struct Namespaces(HashMap<String, String>);

impl Namespaces {
    /// Refuses a model that requires an extension which is not known.
    pub fn of(model: &Tag) -> Result<Self> {
        let binding = |(name, uri): (String, String)| Some((name.strip_prefix("xmlns:")?.to_owned(), uri));
        let bound: HashMap<_, _> = model.attributes()?.into_iter().filter_map(binding).collect();
        for prefix in text::words(&model.attribute("requiredextensions")?.unwrap_or_default()) {
            // Some programs list the namespace itself.
            let Some(uri) = bound.get(prefix).map(String::as_str).or(prefix.contains(':').then_some(prefix))
            else {
                let problem = format!("the required extension {} has no namespace", quote(prefix));
                return Err(model.place().malformed(problem));
            };
            if !KNOWN.contains(&uri) {
                let uri: String = uri.chars().filter(|c| !c.is_control()).take(200).collect();
                let feature = format!("the required extension `{uri}`");
                return Err(ReadError::Unsupported { feature, cure: "export it as a plain mesh" });
            }
        }
        Ok(Self(bound))
    }

    /// A prefix that the model does not bind may be bound further in.
    pub fn may_be(&self, prefix: &str, namespace: &str) -> bool {
        self.0.get(prefix).is_none_or(|bound| bound == namespace)
    }

    pub fn attribute(&self, tag: &Tag, namespace: &str, name: &str) -> Result<Option<String>> {
        tag.attribute_where(|key| match key.split_once(':') {
            Some((prefix, local)) => local == name && prefix != "xmlns" && self.may_be(prefix, namespace),
            None => key == name,
        })
    }
}
