//! Every key of the policy, with its value and the file that sets it. The keys come from the layers' own types.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::de::value::{Error, MapDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};
use serde::{Deserialize, Serialize};
use toml::de::{DeTable, ValueDeserializer};

use super::guard::Layer;
use super::{PROJECT_FILE, Policy, ProjectLayer, UserLayer, file, parse_toml, user_file};

#[derive(Debug, Serialize)]
pub struct Setting {
    pub key: String,
    /// `None` where no file sets the key, so that its default holds.
    pub value: Option<toml::Value>,
    pub layer: Layer,
    pub file: Option<PathBuf>,
    pub line: Option<usize>,
}

impl Policy {
    /// What the user's file sets, then what the project's does, then the keys that neither sets.
    #[doc(hidden)]
    pub fn settings(&self) -> Result<Vec<Setting>> {
        let mut settings = Vec::new();
        for (layer, path) in [(Layer::User, user_file()?), (Layer::Project, self.project.root().join(PROJECT_FILE))] {
            // A sandbox may show a device in the place of an absent file.
            let text = if path.is_file() { file::text(&path)?.unwrap_or_default() } else { String::new() };
            Written { layer, path: &path, text: &text }.add(DeTable::parse(&text)?.get_ref(), "", &mut settings)?;
        }
        for key in [keys_below::<UserLayer>(&[]), keys_below::<ProjectLayer>(&[])].concat() {
            if !settings.iter().any(|set| set.key == key || set.key.starts_with(&format!("{key}."))) {
                settings.push(Setting { key, value: None, layer: Layer::BuiltIn, file: None, line: None });
            }
        }
        Ok(settings)
    }

    /// The built-in policy for `dir`, with the file at `path` as one more layer.
    #[doc(hidden)]
    pub fn with_only(path: &Path, layer: Layer, dir: &Path) -> Result<Self> {
        let text = file::text(path)?.with_context(|| format!("{} does not exist", path.display()))?;
        let built_in = Self::built_in_at(dir)?;
        Ok(match layer {
            Layer::Project => Self { local: parse_toml(path, &text)?, ..built_in },
            _ => Self { user: parse_toml(path, &text)?, ..built_in },
        })
    }

    /// The text of the policy files that do not load.
    #[doc(hidden)]
    pub fn text_that_does_not_load(&self) -> Result<String> {
        let (user, project) = (user_file()?, self.project.root().join(PROJECT_FILE));
        let broken =
            [(file::read::<UserLayer>(&user).is_err(), user), (file::read_project(&self.project).is_err(), project)];
        let texts = broken.iter().filter(|(is_broken, _)| *is_broken).map(|(_, path)| file::text(path));
        texts.map(|text| text.map(Option::unwrap_or_default)).collect()
    }
}

/// One policy file.
struct Written<'a> {
    layer: Layer,
    path: &'a Path,
    text: &'a str,
}

impl Written<'_> {
    fn add(&self, table: &DeTable, prefix: &str, settings: &mut Vec<Setting>) -> Result<()> {
        for (name, value) in table {
            let key = format!("{prefix}{}", name.get_ref());
            match value.get_ref().as_table() {
                Some(inner) => self.add(inner, &format!("{key}."), settings)?,
                None => settings.push(Setting {
                    key,
                    value: Some(toml::Value::deserialize(ValueDeserializer::from(value.clone()))?),
                    layer: self.layer,
                    file: Some(self.path.into()),
                    line: Some(file::line_at(self.text, name.span().start)),
                }),
            }
        }
        Ok(())
    }
}

/// The dotted names of the keys that `T` takes at `path`, or the path's own name if it holds no table with fixed keys.
fn keys_below<T: DeserializeOwned>(path: &[&'static str]) -> Vec<String> {
    let fields = Cell::new(&[][..]);
    // It always fails, once it has learnt what it came for.
    let _ = T::deserialize(FieldFinder { path, fields: &fields });
    if fields.get().is_empty() {
        return vec![path.join(".")];
    }
    fields.get().iter().flat_map(|field| keys_below::<T>(&[path, &[*field]].concat())).collect()
}

/// Leads a type's `Deserialize` down a path, and notes which fields it asks for there.
struct FieldFinder<'a> {
    path: &'a [&'static str],
    fields: &'a Cell<&'static [&'static str]>,
}

impl<'de> Deserializer<'de> for FieldFinder<'_> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Some((key, path)) = self.path.split_first() else {
            self.fields.set(fields);
            return self.deserialize_any(visitor);
        };
        visitor.visit_map(MapDeserializer::new([(*key, Self { path, ..self })].into_iter()))
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(de::Error::custom("there is no value"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl IntoDeserializer<'_> for FieldFinder<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
