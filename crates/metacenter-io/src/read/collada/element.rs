//! COLLADA's elements: their children, references, numbers and sources.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;
use usvg::roxmltree::Node;

use crate::read::{ReadError, Result, error::quote, text, xml::place};

pub fn name<'a>(element: Node<'a, 'a>) -> &'a str {
    element.tag_name().name()
}

pub fn children<'a>(parent: Node<'a, 'a>, kind: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |&child| name(child) == kind)
}

pub fn child<'a>(parent: Node<'a, 'a>, kind: &'a str) -> Option<Node<'a, 'a>> {
    children(parent, kind).next()
}

pub fn required<'a>(parent: Node<'a, 'a>, kind: &'a str) -> Result<Node<'a, 'a>> {
    child(parent, kind).ok_or_else(|| place(parent).malformed(format!("`{}` has no `{kind}`", name(parent))))
}

pub fn input<'a>(parent: Node<'a, 'a>, semantic: &str) -> Result<Node<'a, 'a>> {
    children(parent, "input")
        .find(|input| input.attribute("semantic") == Some(semantic))
        .ok_or_else(|| place(parent).malformed(format!("`{}` has no {semantic} input", name(parent))))
}

/// An attribute that is a count or an offset.
pub fn size(element: Node, attribute: &str) -> Result<Option<usize>> {
    let parse = |word: &str| {
        let expected = || place(element).unexpected(&format!("a whole number for `{attribute}`"), word);
        word.trim().parse::<u32>().map(|size| size as usize).map_err(|_| expected())
    };
    element.attribute(attribute).map(parse).transpose()
}

/// How many indices each corner has: inputs may share an offset.
pub fn stride(parent: Node) -> Result<usize> {
    children(parent, "input")
        .try_fold(1, |most, input| Ok(size(input, "offset")?.unwrap_or(0).saturating_add(1).max(most)))
}

/// Comments may interrupt the text.
pub fn words<'a>(element: Node<'a, 'a>) -> impl Iterator<Item = &'a str> {
    element.children().filter(Node::is_text).filter_map(|text| text.text()).flat_map(text::words)
}

pub fn numbers(element: Node) -> Result<Vec<f64>> {
    words(element).map(|word| text::number(word, || place(element))).collect()
}

pub fn integers(element: Node) -> Result<Vec<i64>> {
    words(element).map(|word| text::integer(word, || place(element))).collect()
}

/// Elements by their kind and id, since exporters give one id to a node and to its geometry.
pub struct Ids<'a>(HashMap<&'a str, HashMap<&'a str, Vec<Node<'a, 'a>>>>);

impl<'a> Ids<'a> {
    pub fn of(root: Node<'a, 'a>) -> Self {
        let mut ids = HashMap::<_, HashMap<_, Vec<_>>>::new();
        for element in root.descendants() {
            if let Some(id) = element.attribute("id") {
                ids.entry(name(element)).or_default().entry(id).or_default().push(element);
            }
        }
        Self(ids)
    }

    /// The element of one of these kinds that an attribute of `user` refers to.
    pub fn follow(&self, user: Node, attribute: &str, kinds: &[&str]) -> Result<Node<'a, 'a>> {
        let url = user.attribute(attribute).unwrap_or_default().trim();
        self.find(user, url, kinds).ok_or_else(|| match url.split_once('#') {
            Some((file, _)) if !file.is_empty() => ReadError::Unsupported {
                feature: format!("a part in another file ({}, {})", quote(url), place(user)),
                cure: "export the model as one file",
            },
            _ => place(user).malformed(format!("there is no {} {}", kinds[0], quote(url))),
        })
    }

    pub fn find(&self, user: Node, url: &str, kinds: &[&str]) -> Option<Node<'a, 'a>> {
        let id = url.strip_prefix('#').unwrap_or(url);
        let decoded = percent_decode_str(id).decode_utf8_lossy();
        let get = |kind: &str, id: &str| self.0.get(kind)?.get(id);
        let found = kinds.iter().find_map(|kind| get(kind, id).or_else(|| get(kind, &decoded)))?;
        // Some exporters repeat the ids of arrays in every mesh. Arrays come just before their users.
        let before = found.partition_point(|element| element.range().start < user.range().start);
        Some(found[before.saturating_sub(1)])
    }

    /// The rows of the source that an input refers to, each of `N` numbers.
    pub fn rows<const N: usize>(&self, input: Node) -> Result<Vec<[f64; N]>> {
        let source = self.follow(input, "source", &["source"])?;
        let accessor = child(source, "technique_common").and_then(|common| child(common, "accessor"));
        let array = match (child(source, "float_array"), accessor) {
            (Some(array), _) => array,
            (None, Some(accessor)) => self.follow(accessor, "source", &["float_array", "int_array"])?,
            (None, None) => required(source, "float_array")?,
        };
        let values = numbers(array)?;
        let attribute = |name| accessor.map_or(Ok(None), |accessor| size(accessor, name));
        let (offset, stride) = (attribute("offset")?.unwrap_or(0), attribute("stride")?.unwrap_or(N));
        if stride < N {
            return Err(place(source).malformed(format!("its stride is less than the {N} numbers of a row")));
        }
        // A parameter with no name is a column to skip.
        let parameters = accessor.into_iter().flat_map(|accessor| children(accessor, "param")).take(stride);
        let named = parameters.enumerate().filter(|(_, parameter)| parameter.has_attribute("name"));
        let named: Vec<usize> = named.map(|(column, _)| column).take(N).collect();
        let columns: [usize; N] = named.try_into().unwrap_or(std::array::from_fn(|column| column));
        let count = attribute("count")?.unwrap_or(values.len().saturating_sub(offset) / stride);
        let last = count.saturating_sub(1).saturating_mul(stride).saturating_add(offset);
        if count > 0 && last.saturating_add(columns[N - 1]) >= values.len() {
            return Err(place(array).cut_off(format!("the last of the {count} rows of the array")));
        }
        Ok((0..count).map(|row| columns.map(|column| values[offset + row * stride + column])).collect())
    }
}
