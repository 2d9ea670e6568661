//! The crates' public items, read from rustdoc's pages: on stable Rust, only they show what can be reached once
//! macros and re-exports are resolved.

use crate::shell::{cargo, output, target};
use anyhow::{Context, Result};
use regex_lite::Regex;
use std::collections::BTreeSet;
use std::path::Path;

const CRATES: [&str; 5] =
    ["metacenter", "metacenter_io", "metacenter_rapier", "metacenter_seakeeping", "metacenter_vessel"];

struct Reader {
    /// Where one declaration stands on a page, by kind.
    declarations: Regex,
    markup: Regex,
}

impl Reader {
    fn text(&self, html: &str) -> String {
        let text = self.markup.replace_all(&html.replace("<div", " <div"), "").into_owned();
        let entities = [("&lt;", "<"), ("&gt;", ">"), ("&#39;", "'"), ("&quot;", "\""), ("&amp;", "&")];
        let text = entities.into_iter().fold(text, |text, (entity, letter)| text.replace(entity, letter));
        let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
        spaced
            .replace("( ", "(")
            .replace(", )", ")")
            .replace(", }", " }")
            .trim_end_matches([',', ' '])
            .to_owned()
    }

    fn page(&self, name: &str, html: &str, lines: &mut BTreeSet<String>) {
        // Blanket implementations follow from the rest, and an alias's page repeats that of its type.
        let own = html.split("id=\"blanket-implementations\"").next().unwrap_or(html);
        let own = own.split("id=\"aliased-type\"").next().unwrap_or(own);
        // What it gets through `Deref` is its target's to keep.
        let own = match own.split_once("id=\"deref-methods").zip(own.find("id=\"trait-implementations\"")) {
            Some(((before, _), after)) => format!("{before}{}", &own[after..]),
            None => own.to_owned(),
        };
        let (mut block, mut is_for_trait) = (String::new(), false);
        for found in self.declarations.captures_iter(&own) {
            let parts: Vec<&str> = found.iter().skip(1).flatten().map(|part| part.as_str()).collect();
            let text = self.text(&parts.join("."));
            let line = if found.get(1).is_some() {
                // What may grow is listed member by member. The rest is one line, so that an addition is a change.
                let may_grow = text.contains("non_exhaustive")
                    || text.contains("private fields")
                    || text.starts_with("pub trait");
                if may_grow { text.split(" {").next().unwrap_or_default().to_owned() } else { text }
            } else if found.get(2).is_some() && text.starts_with("impl") {
                (block, is_for_trait) = (format!("{text}: "), text.contains(" for "));
                let unpromised = ["Freeze for", "Unpin for", "UnwindSafe for", "Structural", " !"];
                if !is_for_trait || unpromised.iter().any(|word| text.contains(word)) {
                    continue;
                }
                text
            } else if is_for_trait {
                continue;
            } else {
                format!("{block}{text}")
            };
            lines.insert(format!("{name}: {line}"));
        }
    }
}

/// `pages` is the folder that rustdoc wrote to.
pub fn of_crate(pages: &Path, name: &str) -> Result<BTreeSet<String>> {
    let declarations = [
        r#"<pre class="rust item-decl">(.*?)</pre>"#,
        r#"<h3 class="code-header">(.*?)</h3>"#,
        r#"<h4 class="code-header">(.*?)</h4>"#,
        r#"id="structfield\.[^>]*>(.*?</code>)"#,
        r#"id="variant\.(\w+)\.field\.[^>]*>(.*?</code>)"#,
    ];
    let reader = Reader {
        declarations: Regex::new(&format!("(?s){}", declarations.join("|")))?,
        markup: Regex::new(r"(?s)<summary.*?</summary>|<[^>]*>|§|ⓘ")?,
    };
    let (listed, mut lines) = (Regex::new(r#"<li><a href="([^"]+\.html)">([^<]+)"#)?, BTreeSet::new());
    let folder = pages.join(name);
    for item in listed.captures_iter(&std::fs::read_to_string(folder.join("all.html"))?) {
        reader.page(
            &format!("{name}::{}", &item[2]),
            &std::fs::read_to_string(folder.join(&item[1]))?,
            &mut lines,
        );
    }
    Ok(lines)
}

pub fn lines() -> Result<BTreeSet<String>> {
    let mut lines = BTreeSet::new();
    for name in CRATES {
        lines.extend(of_crate(&target()?.join("doc"), name)?);
    }
    let metadata: serde_json::Value =
        serde_json::from_str(&output(&mut cargo("metadata --no-deps --format-version=1"))?)?;
    for package in metadata["packages"]
        .as_array()
        .context("no packages")?
        .iter()
        .filter(|package| package["publish"].is_null())
    {
        let features = package["features"].as_object().into_iter().flat_map(|features| features.keys());
        lines.extend(
            features.map(|feature| {
                format!("{}: feature {feature}", package["name"].as_str().unwrap_or_default())
            }),
        );
    }
    Ok(lines)
}
