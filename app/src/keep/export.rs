//! The files that a user takes away: a picture, a set and a program.

use card::example::Example;
use card::{CARD_VERSION, Card, Fields};
use js_sys::{Promise, encode_uri_component};
use leptos::prelude::*;
use serde::Serialize;
use ui::{Start, files};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Element, HtmlCanvasElement, HtmlImageElement};

use super::Keep;
use super::notice::Topic;
use super::record::Record;

/// Three times the face's own size.
const PICTURE_SIZE: (u32, u32) = (900, 1260);

/// A card of a set. It is one of any card file, but that an unfinished one has its fields as typed.
#[derive(Serialize)]
struct InSet<'a> {
    #[serde(flatten)]
    card: Option<Card>,
    #[serde(flatten)]
    draft: Option<&'a Fields>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unfinished: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    examples: &'a [Example],
    #[serde(skip_serializing_if = "Option::is_none")]
    program: &'a Option<String>,
    version: u64,
}

/// A JSON array, with a card on each line.
fn set(records: &mut dyn Iterator<Item = &Record>) -> String {
    let line = |Record { card: fields, examples, program, .. }: &Record| {
        let card = fields.validate().ok();
        let unfinished = card.is_none();
        let draft = unfinished.then_some(fields);
        let card = InSet { card, draft, unfinished, examples, program, version: CARD_VERSION };
        serde_json::to_string(&card).expect("a card is plain data")
    };
    format!("[\n{}\n]\n", records.map(line).collect::<Vec<_>>().join(",\n"))
}

#[wasm_bindgen]
extern "C" {
    type XMLSerializer;
    #[wasm_bindgen(constructor)]
    fn new() -> XMLSerializer;
    #[wasm_bindgen(method, js_name = serializeToString)]
    fn serialize(this: &XMLSerializer, element: &Element) -> String;

    type Brush;
    #[wasm_bindgen(method, catch, js_name = drawImage)]
    fn draw(this: &Brush, image: &HtmlImageElement, x: u32, y: u32) -> Result<(), JsValue>;
}

/// The card beside the form, as a PNG.
async fn picture() -> Result<Vec<u8>, JsValue> {
    let missing = || js_sys::Error::new("the browser would not draw it");
    let face = document().query_selector(".card-panel svg.face")?.ok_or_else(missing)?;
    let face: Element = face.clone_node_with_deep(true)?.unchecked_into();
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    for element in [&face, &canvas] {
        element.set_attribute("width", &PICTURE_SIZE.0.to_string())?;
        element.set_attribute("height", &PICTURE_SIZE.1.to_string())?;
    }
    let is_not_xml = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let svg = XMLSerializer::new().serialize(&face).replace(is_not_xml, " ");
    let image = HtmlImageElement::new()?;
    image.set_src(&format!("data:image/svg+xml,{}", String::from(encode_uri_component(&svg))));
    JsFuture::from(image.decode()).await?;
    canvas.get_context("2d")?.ok_or_else(missing)?.unchecked_into::<Brush>().draw(&image, 0, 0)?;
    let encoded = Promise::new(&mut |done, fail| {
        canvas.to_blob(&done).or_else(|error| fail.call1(&JsValue::NULL, &error).map(drop)).ok();
    });
    let blob = JsFuture::from(encoded).await?.dyn_into().map_err(|_| missing())?;
    Ok(files::read(&blob, u64::MAX).await.map_err(|_| missing())?)
}

impl Keep {
    pub(super) fn export_picture(self) {
        let name = files::name_for(self.on_show().title(), "png");
        spawn_local(async move {
            match picture().await {
                Ok(bytes) => self.save_file(name, "image/png", bytes),
                Err(error) => {
                    let text = format!("The picture could not be made: {}.", ui::describe(&error));
                    self.warn(Topic::Export, text, &[("Try again", Self::export_picture)]);
                }
            }
        });
    }

    pub(super) fn export_program(self) {
        let (program, record) = (self.state.program(), self.on_show());
        let (run, is_edit) = (self.state.runner.run, self.state.editing.get());
        let is_given = is_edit || matches!(*run.start.read(), Start::Test(_));
        let is_whole = is_given || run.rounds.read().iter().any(|round| round.code == program);
        if program.trim().is_empty() || !is_whole {
            let text = "There is no program to export yet. Press Generate, and let it finish.";
            return self.warn(Topic::Export, text.to_owned(), &[]);
        }
        // The form may have changed since the model wrote the program.
        let written_for = run.card.get().filter(|_| !is_edit);
        let fields = written_for.as_ref().map_or(record.card, Fields::from);
        let name = &fields.name;
        let about = format!("{name}\n{}", card::plain_text(&fields.text));
        // Only Hearthbreaker needs its names imported.
        let file = match rules::is_declaration(&program) {
            true => program,
            false => card_api::export(&program, &about),
        };
        // With its prefix, a card called Random or Copy hides none of Python's own modules.
        self.save_file(
            files::name_for(&format!("card {name}"), "py"),
            "text/x-python",
            file.into(),
        );
    }

    pub(super) fn export_card(self) {
        let record = self.on_show();
        self.save_set(record.title(), &mut [&record].into_iter());
    }

    /// My cards, or the open one if there are none.
    pub(super) fn export_all(self) {
        match self.shelf.cards.get() {
            cards if cards.is_empty() => self.export_card(),
            cards => self.save_set("my cards", &mut cards.iter().map(|entry| &*entry.record)),
        }
    }

    pub(super) fn export_unreadable(self) {
        let texts = self.shelf.unreadable.get().into_iter().filter_map(|(key, _)| key.read());
        let file = texts.collect::<Vec<_>>().join("\n");
        self.save_file("unreadable_cards.txt".to_owned(), "text/plain", file.into());
    }

    pub(super) fn save_set(self, name: &str, records: &mut dyn Iterator<Item = &Record>) {
        self.save_file(files::name_for(name, "json"), "application/json", set(records).into());
    }

    fn save_file(self, name: String, media_type: &'static str, bytes: Vec<u8>) {
        self.dismiss(Topic::Export);
        spawn_local(async move {
            if let Err(error) = files::save(&name, media_type, &bytes).await {
                self.pane.set(None);
                self.warn(Topic::Export, format!("The page {error}."), &[]);
            }
        });
    }
}
