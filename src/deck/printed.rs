//! What is printed on a card, as a pool keeps it.

/// One side or half of a card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Face {
    pub name: String,
    pub cost: String,
    /// The whole line, such as `Legendary Creature — Elf Druid`.
    pub types: String,
    /// The rules text, with a line for each ability.
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Printed {
    /// How several faces relate, in Scryfall's words: `split`, `adventure`, `transform`, `modal_dfc`, ...
    pub layout: String,
    /// The front first. There are none if the text is not known.
    pub faces: Vec<Face>,
}

impl Printed {
    pub fn single(face: Face) -> Self {
        Self {
            layout: String::new(),
            faces: vec![face],
        }
    }

    /// The rules text to show. Of several faces, each has its name, cost and types above its text.
    pub fn text(&self) -> Option<String> {
        let titled = |face: &Face| {
            let title = format!("{} {}", face.name, face.cost);
            format!("{}\n{}\n{}", title.trim(), face.types, face.text)
                .trim()
                .to_owned()
        };
        match &self.faces[..] {
            [] => None,
            [face] => Some(face.text.clone()),
            faces => Some(faces.iter().map(titled).collect::<Vec<_>>().join("\n//\n")),
        }
    }
}
